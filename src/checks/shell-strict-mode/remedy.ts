import type { SyntaxNode } from "unbash";
import { listSome } from "../../domain/text.js";
import type { Script } from "../shared/shell/scripts.js";
import { unsetReads } from "./variables.js";

/** The strictest `set` command that would not break the script, or the one that the rule demands. */
export function remedyFor(
  script: Script,
  nodes: readonly SyntaxNode[],
  required: string[] | undefined,
): string {
  const { names, isUnsure } = unsetReads(nodes);
  const unset = listSome(
    names.map((name) => `\`$${name}\``),
    3,
  );
  if (required) {
    const defaults =
      required.includes("nounset") && unset
        ? ` First give ${unset} a default, as in \`\${NAME:-}\`.`
        : "";
    return `Add \`set ${required.map((option) => `-o ${option}`).join(" ")}\` before its first command.${defaults}`;
  }
  const options = `-e${unset || isUnsure ? "" : "u"}${takesPipefail(script, nodes) ? "o pipefail" : ""}`;
  const why = unset ? ` It reads ${unset}, which may be unset, so leave out \`-u\`.` : "";
  return `Add \`set ${options}\` before its first command.${why}`;
}

export function takesPipefail(
  { path, shell, shebang }: Script,
  nodes: readonly SyntaxNode[],
): boolean {
  // Without a shebang, any shell may run it.
  const isPosix = shebang === "" ? path.endsWith(".sh") : /^(?:d?a)?sh$/.test(shell);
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
  return !isPosix && !hasLooseStage;
}
