import { join } from "node:path";
import { HARNESS_PLACES } from "../domain/harness.js";
import { isWithin } from "../domain/globs.js";

/** Files and folders, from the root, through which the collector could loosen its own rules. */
export const ALWAYS_PROTECTED = [
  ...HARNESS_PLACES,
  ".harness-gc",
  // CI
  ...[
    ".github/workflows",
    ".github/actions",
    "action.yml",
    "action.yaml",
    ".gitlab-ci.yml",
    ".circleci",
    ".ci",
  ],
  ...[".buildkite", ".travis.yml", "azure-pipelines.yml", "bitbucket-pipelines.yml", "Jenkinsfile"],
  ...[".gitea/workflows", ".forgejo/workflows"],
  // Hooks and permissions
  ...[".claude/settings.json", ".claude/settings.local.json", ".claude/hooks", ".mcp.json"],
  ...[".claude/commands/harness-gc.md", ".claude/skills/harness-gc", "hooks/hooks.json"],
  ...[".codex/hooks.json", ".codex/config.toml", ".cursor/hooks.json", ".github/hooks"],
  ...[".husky", ".githooks", ".pre-commit-config.yaml", "lefthook.yml", ".lefthook.yml"],
  ...["CODEOWNERS", ".github/CODEOWNERS", "docs/CODEOWNERS"],
];

export function approvalsFile(stateFolder: string): string {
  return join(stateFolder, "approvals.json");
}

/** The protected path that `path` is, lies under, or would stand in the way of. */
export function protectorOf(path: string, protectedPaths: readonly string[]): string | undefined {
  const folded = fold(path);
  const steps = folded.split("/");
  if (steps.includes(".git") || steps.includes("git~1")) return ".git";
  if (steps.at(-1) === "harness.md") return "HARNESS.md";
  return protectedPaths.find(
    (each) => isWithin(folded, fold(each)) || isWithin(fold(each), folded),
  );
}

// On macOS and Windows, names that differ in these ways are one file.
function fold(path: string): string {
  return path
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\p{Cf}/gu, "")
    .split(/[\\/]/)
    .map((step) => step.replace(/[. ]{1,255}$/, ""))
    .join("/");
}
