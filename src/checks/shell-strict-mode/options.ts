const LETTERS = { e: "errexit", u: "nounset" };

// In the order of the alternatives: an escape, a comment, two kinds of string, arithmetic (for its
// `<<`), a here-string, and the start of a here-document.
const NOT_CODE =
  /\\[^]|(?<![^\s;&|(])#.*|'[^']*'|"(?:[^"\\]|\\[^])*"|\(\([^\n]{0,200}?\)\)|<<<|<<-?[ \t]*\\?["']?([A-Za-z_]\w*)["']?.*/g;
const SETTING = /(?:^|[;&|{]|\b(?:then|do|else)\b)[ \t]*(set|setopt)[ \t]+([^\n;&|]*)/gm;

/** The options that a script turns on with `set`, by their long names. */
export function optionsTurnedOn(text: string): string[] {
  return [...commandsOnly(text).matchAll(SETTING)].flatMap(([, command, words = ""]) =>
    command === "set" ? setOptions(words) : words.toLowerCase().replaceAll("_", "").split(/\s+/),
  );
}

/** The options that arguments of `set`, such as `-euo pipefail`, turn on. */
export function setOptions(args: string): string[] {
  const options: string[] = [];
  const words = args.trim().split(/\s+/).values();
  for (const word of words) {
    if (!/^[-+][a-z]+$/i.test(word)) break;
    const named = word.includes("o") ? [words.next().value ?? ""] : [];
    const lettered = Object.entries(LETTERS).flatMap(([letter, name]) =>
      word.includes(letter) ? [name] : [],
    );
    if (word.startsWith("-")) options.push(...lettered, ...named);
  }
  return options;
}

/** A script less its comments, strings and here-documents. */
function commandsOnly(text: string): string {
  const notCode = new RegExp(NOT_CODE);
  let commands = "";
  let from = 0;
  for (let match = notCode.exec(text); match; match = notCode.exec(text)) {
    commands += text.slice(from, match.index);
    if (match[1]) {
      const end = new RegExp(`^\\t*${match[1]}$|$(?![^])`, "gm");
      end.lastIndex = notCode.lastIndex;
      notCode.lastIndex = end.exec(text)?.index ?? text.length;
    }
    from = notCode.lastIndex;
  }
  return commands + text.slice(from);
}
