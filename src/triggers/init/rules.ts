import { templateText } from "../../checks/harness-assets/assets.js";
import { lockFormat, manifestFormat } from "../../checks/dependency-currency/readers/formats.js";
import { isEnvExample } from "../../checks/environment-variables/examples.js";
import { familyOf } from "../../checks/orphaned-code/definitions.js";
import { readOrNote } from "../../checks/shared/coverage.js";
import { mayHaveSkips } from "../../checks/skipped-tests/skips.js";
import { isWithin } from "../../domain/globs.js";
import { catalogOf } from "../../commands/catalog.js";
import type { Workspace } from "../../engine/workspace.js";
import { loadReflections } from "../../harness/reflections.js";
import { languageOf } from "../../repo/languages.js";
import { BY_PATH, isInstalled } from "../../repo/path-kinds.js";
import { checkOf } from "../../runners/bind.js";
import { TOOL_RULES, toolRulesFor } from "./tools.js";

const CONVENTION_FILES = [".cursor/rules/", ".github/copilot-instructions.md", ".windsurf/rules/"];

type Applies = (files: readonly string[]) => boolean;
const always: Applies = () => true;
const hasScripts: Applies = (files) => files.some((path) => /\.(?:ba)?sh$/.test(path));

const THE_EIGHT: Record<string, Applies> = {
  "documentation-freshness": always,
  "secret-scanner-operational": always,
  "snapshot-staleness": always,
  "command-prompt-sync": (files) => files.some((path) => isWithin(path, ".github/prompts")),
  "dependency-currency": (files) => files.some((path) => manifestFormat(path) ?? lockFormat(path)),
  "convention-file-sync": (files) => conventionFiles(files).length > 0,
  "observability-archive": always,
  "reflection-driven-regression-detection": always,
};

const has =
  (test: (path: string) => unknown): Applies =>
  (files) =>
    files.some((path) => test(path) && !isInstalled(path));
const named = (name: RegExp): Applies => has((path) => name.test(path));

/** Offered only where they apply, even with `--all`. */
const OTHERS: Record<string, Applies> = {
  "shell-syntax": hasScripts,
  "shell-strict-mode": hasScripts,
  "stale-todos": has(languageOf),
  "orphaned-code": has(familyOf),
  "skipped-tests": has((path) => mayHaveSkips(path) && BY_PATH.test(path)),
  "lint-suppressions": has(familyOf),
  "environment-variables": has(isEnvExample),
  "release-tag-completeness": named(/^changelog\.md$/i),
  "plugin-manifest-currency": named(/(?:^|\/)\.claude-plugin\/plugin\.json$/),
};
/** A first run of these often finds more than the queue of issues holds. */
const LOUD = [
  "documentation-freshness",
  "dependency-currency",
  "shell-strict-mode",
  "stale-todos",
  "skipped-tests",
  "lint-suppressions",
  "orphaned-code",
  ...TOOL_RULES.map(({ id }) => id),
];

function conventionFiles(files: readonly string[]): string[] {
  return CONVENTION_FILES.filter((place) => files.some((path) => path.startsWith(place)));
}

export interface Addition {
  /** The stock rules that apply and are not declared. */
  ids: string[];
  /** Their Markdown, with the headings and the constraint that HARNESS.md lacks for them. */
  text: string;
}

export async function stockRulesFor(workspace: Workspace, all = false): Promise<Addition> {
  const { repo, harness, rules } = workspace;
  const files = await repo.files();
  const declared = rules.flatMap(({ rule, runner }) => [rule.id, checkOf(runner)]);
  const { entries } = await loadReflections({
    files: () => repo.files(),
    text: (path) => readOrNote(repo, path, []),
  });
  const ids = [
    ...Object.keys(THE_EIGHT).filter((id) => all || THE_EIGHT[id]?.(files)),
    ...Object.keys(OTHERS).filter((id) => OTHERS[id]?.(files)),
    ...(entries.some(({ promoted }) => promoted)
      ? ["reflection-log-archival-of-promoted-entries"]
      : []),
    ...(await toolRulesFor(workspace)),
  ].filter((id) => !declared.includes(id));

  const blocks = (await catalogOf(ids)).map(({ id, block }) => {
    if (id === "convention-file-sync") return narrowed(block, conventionFiles(files));
    return LOUD.includes(id) ? `${block}\n- **Issues**: per-rule` : block;
  });
  const needsConstraint =
    ids.includes("secret-scanner-operational") &&
    !harness?.constraints.some(({ name }) => /\bsecrets?\b/i.test(name));
  const parts = [
    ...(needsConstraint ? ["## Constraints", templateText("secrets-constraint.md").trim()] : []),
    "## Garbage Collection",
    ...blocks,
  ];
  return { ids, text: `${parts.join("\n\n")}\n` };
}

// As it stands, the rule would ask for the files of assistants that this team does not use.
function narrowed(block: string, inUse: string[]): string {
  if (inUse.length === 0) return block;
  const places = inUse.map((place) => `\`${place}\``).join(" and ");
  return block.replace(/Whether .* exist and carry/, () =>
    inUse.length === 1
      ? `Whether ${places} exists and carries`
      : `Whether ${places} exist and carry`,
  );
}
