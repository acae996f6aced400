const LETTERS = { e: "errexit", u: "nounset" };

// In the order of the alternatives: an escape, a comment, two kinds of string, arithmetic (for its
// `<<`), a here-string, and the start of a here-document.
const INERT =
  /\\[^]|(?<![^\s;&|(])#.*|'[^']*'|"(?:[^"\\]|\\[^])*"|\(\([^\n]{0,200}?\)\)|<<<|<<-?[ \t]*\\?["']?([A-Za-z_]\w*)["']?.*/g;
const SETTING = /(?:^|[;&|{]|\b(?:then|do|else)\b)[ \t]*(set|setopt)[ \t]+([^\n;&|]*)/gm;

/** The options that a script turns on, by their long names, in its `#!` line or with `set`. */
export function optionsTurnedOn(text: string): Set<string> {
  const shebang = /^#!.*?sh[ \t]+(.*)/.exec(text)?.[1] ?? "";
  const settings = [...commandsOnly(text).matchAll(SETTING)].flatMap(([, command, words = ""]) =>
    command === "set" ? setOptions(words) : words.toLowerCase().replaceAll("_", "").split(/\s+/),
  );
  return new Set([...setOptions(shebang), ...settings]);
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

/** Whether all that stands at a script's left margin is the start or the end of a function. */
export function onlyDefinesFunctions(text: string): boolean {
  const margin = commandsOnly(text).match(/^\S.*/gm) ?? [];
  const isBrace = (line: string): boolean =>
    /^(?:function [\w:.-]+|[\w:.-]+ ?\(\)|[{}])[ (){]*$/.test(line);
  return margin.length > 0 && margin.every(isBrace);
}

/** A script less its comments, strings and here-documents. */
function commandsOnly(text: string): string {
  const inert = new RegExp(INERT);
  let commands = "";
  let from = 0;
  for (let match = inert.exec(text); match; match = inert.exec(text)) {
    commands += text.slice(from, match.index);
    if (match[1]) {
      const end = new RegExp(`^\\t*${match[1]}$|$(?![^])`, "gm");
      end.lastIndex = inert.lastIndex;
      inert.lastIndex = end.exec(text)?.index ?? text.length;
    }
    from = inert.lastIndex;
  }
  return commands + text.slice(from);
}
