import type { SyntaxNode } from "unbash";
import { unique } from "../../domain/collections.js";
import { wordsOf } from "../../domain/shell.js";
import { listSome } from "../../domain/text.js";
import type { Script } from "../shared/shell/scripts.js";
import { variableOf } from "./failures.js";

const ALWAYS_SET =
  /^(?:[0@*#?$!_-]|BASH\w*|HOME|PATH|PWD|OLDPWD|IFS|E?UID|PPID|RANDOM|SECONDS|LINENO|OSTYPE|OPTARG|OPTIND|FUNCNAME|PIPESTATUS|REPLY)$/;

/** The strictest `set` command that would not break the script, or the one that the rule demands. */
export function remedyFor(
  { shell, shebang }: Script,
  nodes: readonly SyntaxNode[],
  required: string[] | undefined,
): string {
  const unset = listSome(
    mayBeUnset(nodes).map((name) => `\`$${name}\``),
    3,
  );
  if (required) {
    const defaults =
      required.includes("nounset") && unset
        ? ` First give ${unset} a default, as in \`\${NAME:-}\`.`
        : "";
    return `Add \`set ${required.map((option) => `-o ${option}`).join(" ")}\` before its first command.${defaults}`;
  }
  const isPosix = shebang !== "" && /^(?:d?a)?sh$/.test(shell);
  const sources = nodes.some(
    (node) => node.type === "Command" && /^(?:\.|source)$/.test(node.name?.value ?? ""),
  );
  // With pipefail, a search that finds nothing or a reader that stops early fails its pipeline.
  const hasLooseStage = nodes.some(
    (node) =>
      node.type === "Pipeline" &&
      node.commands.length > 1 &&
      node.commands.some(
        (stage) =>
          stage.type === "Command" && /^(?:e?grep|rg|head|yes)$/.test(stage.name?.value ?? ""),
      ),
  );
  const options = `-e${unset || sources ? "" : "u"}${isPosix || hasLooseStage ? "" : "o pipefail"}`;
  const why = unset ? ` It reads ${unset}, which may be unset, so leave out \`-u\`.` : "";
  return `Add \`set ${options}\` before its first command.${why}`;
}

/** The variables that the script reads, with no default, and does not surely set. */
function mayBeUnset(nodes: readonly SyntaxNode[]): string[] {
  const [script] = nodes;
  const topLevel = new Set<SyntaxNode>(
    script?.type === "Script" ? script.commands.map(({ command }) => command) : [],
  );
  const set = new Set<string>();
  const unset: string[] = [];
  const read = (node: SyntaxNode): void => {
    const name = variableOf(node);
    const hasDefault = node.type === "ParameterExpansion" && node.operation?.type === "Default";
    if (name !== undefined && !hasDefault && !set.has(name) && !ALWAYS_SET.test(name))
      unset.push(name);
  };
  // A name counts as set only after its assignment ends, since `X="$X -v"` reads it first.
  let pending: { names: string[]; from: number }[] = [];
  for (const node of nodes) {
    for (const { names, from } of pending)
      if (node.pos >= from) names.forEach((name) => set.add(name));
    pending = pending.filter(({ from }) => node.pos < from);
    read(node);
    if (node.type === "For") set.add(node.name.value);
    if (node.type !== "Command") continue;
    const [program, ...args] = wordsOf(node);
    if (program === "read") args.forEach((name) => set.add(name));
    if (!topLevel.has(node) && program !== "local") continue;
    const parts = program === undefined ? node.prefix : node.args;
    pending.push({
      names: parts.flatMap((part) => (part.type === "Assignment" ? part.name : [])),
      from: node.end,
    });
  }
  return unique(unset);
}
