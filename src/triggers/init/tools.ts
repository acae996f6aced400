import { readProjects } from "../../checks/dependency-currency/projects.js";
import { simpleCommands } from "../../domain/shell.js";
import type { Workspace } from "../../engine/workspace.js";
import { readPackageJson } from "../../repo/package-json.js";
import { readOrNote } from "../../repo/unread.js";
import { namedScripts } from "../../trust/scripts.js";

/** The ready-made rules that run a tool of the project's own. Each runs at the root, so only settings there count. */
export const TOOL_RULES: readonly { id: string; tool: string; settings: RegExp }[] = [
  { id: "dead-code", tool: "knip", settings: /^\.?knip(?:\.config)?\.(?:jsonc?|[jt]s)$/ },
  {
    id: "dead-code-fallow",
    tool: "fallow",
    settings: /^(?:\.fallowrc\.jsonc?|\.?fallow\.toml)$/,
  },
  { id: "dead-code-vulture", tool: "vulture", settings: /^\.?vulture_(?:white|allow)list\.py$/ },
  { id: "duplicate-code", tool: "jscpd", settings: /^\.jscpd\.json$/ },
];

/** Those whose tool the project depends on or configures, and no rule runs yet. */
export async function toolRulesFor({ repo, rules }: Workspace): Promise<string[]> {
  const files = await repo.files();
  const { projects } = await readProjects(repo);
  const names = [
    ...projects
      // A member's node_modules is not on the PATH of these rules. Python has one environment.
      .filter(({ ecosystem, path }) => ecosystem === "python" || path === "package.json")
      .flatMap(({ declared }) => declared.map(({ name }) => name)),
    ...Object.keys(readPackageJson(repo, "package.json") ?? {}),
    ...(readOrNote(repo, "pyproject.toml", [])?.match(/(?<=^\[tool\.)\w+/gm) ?? []),
  ];
  const wordsRun = rules
    .flatMap(({ runner }) => (runner.kind === "command" ? [runner.command] : []))
    .flatMap((command) => [
      ...simpleCommands(command).flat(),
      ...namedScripts(command, repo).flatMap(({ entry }) => entry?.split(/\s+/) ?? []),
    ])
    .map((word) => word.replace(/^.*\/|@.*/g, ""));
  return TOOL_RULES.filter(
    ({ tool, settings }) =>
      (names.includes(tool) || files.some((path) => settings.test(path))) &&
      !wordsRun.includes(tool),
  ).map(({ id }) => id);
}
