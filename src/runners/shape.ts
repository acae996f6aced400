import { type AndOr, type CommandNode, parse, type PipelineNode, type Statement } from "unbash";
import { wordsOf } from "../domain/shell.js";

export interface Stage {
  /** Empty for a loop or a group. */
  words: string[];
  hidesErrors: boolean;
}

/** How a command ends, which decides what its exit code and output mean. */
export interface Ending {
  /** The stages of its last pipeline. */
  stages: Stage[];
  /** The `||` or `&&` in front of that pipeline. */
  after?: string;
  negated: boolean;
}

export function endingOf(command: string): Ending {
  return lastOf(parse(command).commands);
}

function lastOf(statements: readonly Statement[]): Ending {
  const last = statements.at(-1);
  return last ? ending(last.command) : { stages: [], negated: false };
}

function ending(node: PipelineNode | AndOr): Ending {
  switch (node.type) {
    case "AndOr": {
      const last = node.commands.at(-1);
      return last ? { after: node.operators.at(-1), ...ending(last) } : lastOf([]);
    }
    case "Pipeline": {
      const last = node.commands.at(-1);
      const negated = node.prefixes.some(({ type }) => type === "Negation");
      if (last && last.type !== "Command") return { ...ending(last), negated };
      return { stages: node.commands.map(stage), negated };
    }
    case "Redirected":
      return ending(node.command);
    case "For":
    case "While":
    case "Subshell":
    case "BraceGroup":
      return lastOf(node.body.commands);
    default:
      return { stages: [stage(node)], negated: false };
  }
}

function stage(node: CommandNode): Stage {
  if (node.type !== "Command") return { words: [], hidesErrors: false };
  const hidesErrors = node.redirects.some(
    (redirect) => redirect.type === "Redirect" && redirect.target?.value === "/dev/null",
  );
  return { words: wordsOf(node), hidesErrors };
}

/** The idiom by which a command reports through its output, whatever its exit code. */
export function outputIdiom({ stages, after, negated }: Ending): string | undefined {
  const words = stages.at(-1)?.words ?? [];
  if (negated) return undefined;
  if (after === "||" && stages.length === 1 && /^(echo|printf)$/.test(words[0] ?? ""))
    return "|| echo";
  if (words.join(" ") === "grep .") return "grep .";
  const grepArguments = words.includes("grep") ? words.slice(words.indexOf("grep")) : [];
  const listsMisses = grepArguments.some((word) =>
    /^(-[a-zA-Z]{0,9}L[a-zA-Z]{0,9}|--files-without-match)$/.test(word),
  );
  return listsMisses ? "grep -L" : undefined;
}

/** Programs for which exit code 1 is an answer: nothing matched, or the files differ. */
export function isSearch({ words }: Stage): boolean {
  return words.some((word) => /^(?:[ef]?grep|rg|ag|diff|cmp|test|\[)$/.test(word));
}
