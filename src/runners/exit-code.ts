import { endingOf } from "./shape.js";

/** Programs that report only by printing, each with the words that make it fail as well. */
const ONLY_PRINTS: [program: RegExp, unless: RegExp][] = [
  [/^find\b/, / -exec(?:dir)? .* \+(?: |$)/],
  [/^[gm]?awk\b/, /\bexit\b| -f /],
  [/^(?:gofmt|goimports|gofumpt)\b/, / -d\b/],
  [
    /^git (?:status|log|diff|ls-files|tag|branch)\b/,
    / --(?:exit-code|quiet|check|error-unmatch|verify)\b/,
  ],
];

/** The command that `bash -c` or `git submodule foreach` runs, and whose exit code it passes on. */
function innerCommand(words: readonly string[]): string | undefined {
  if (/^(?:ba)?sh$/.test(words[0] ?? "") && words[1] === "-c") return words[2];
  if (words[0] !== "git" || words[1] !== "submodule" || !words.includes("foreach"))
    return undefined;
  const rest = words.slice(words.indexOf("foreach") + 1);
  return rest.slice(rest.findIndex((word) => !word.startsWith("-"))).join(" ");
}

/** Why a command's exit code would not tell that it found something. */
export function whyExitCodeIsBlind(command: string): string | undefined {
  const { stages, after, negated } = endingOf(command);
  const words = stages.at(-1)?.words ?? [];
  const [program = "", argument] = words;
  const last = words.join(" ");
  if (negated || after === "&&") return undefined;
  const inner = innerCommand(words);
  if (inner) return whyExitCodeIsBlind(inner);
  if (/^(true|:|echo|printf)$/.test(program) || (program === "exit" && argument === "0")) {
    return /\bset -\w*e|\bexit [^0]/.test(command)
      ? undefined
      : `It ends in "${last.slice(0, 40)}", so it always exits 0.`;
  }
  const [printer] = ONLY_PRINTS.flatMap(([name, unless]) =>
    unless.test(last) ? [] : (name.exec(last) ?? []),
  );
  if (printer) return `${printer} exits 0 whatever it finds.`;
  if (/^(?:[ef]?grep|rg)$/.test(program === "git" ? (argument ?? "") : program)) {
    const isAssertion = words.some((word) => /^(?:-[a-zA-Z]{0,9}q|--quiet)/.test(word));
    return isAssertion
      ? undefined
      : "grep exits 0 when it matches, so a match would read as clean.";
  }
  if (program === "wc" && !command.includes("pipefail"))
    return "wc only prints a count, and exits 0 whatever the count is.";
  const onlyPassesOn =
    stages.length > 1 && /^(tee|cat|head|tail|sort|uniq|cut|tr|sed)$/.test(program);
  return onlyPassesOn && !command.includes("pipefail")
    ? `The pipeline's exit code is that of ${program}, which is always 0.`
    : undefined;
}
