import { printable } from "../../domain/text.js";

/** HTML that `markup` made, and so is safe to put into more. */
class Markup {
  readonly #source: string;

  constructor(source: string) {
    this.#source = source;
  }

  toString(): string {
    return this.#source;
  }
}
export type { Markup };

/** What may fill a hole. `false`, `null` and `undefined` leave it empty. */
export type Content = Markup | string | number | false | null | undefined | readonly Content[];

/** The one way to make HTML. Whatever fills a hole stays text; in an attribute, put the hole in quotes. */
export function markup(parts: TemplateStringsArray, ...holes: Content[]): Markup {
  return new Markup(parts.map((part, index) => part + fill(holes[index])).join(""));
}

/** Our own style sheet or script, which escaping would break. */
export function verbatim(tag: "style" | "script", source: string): Markup {
  return new Markup(`<${tag}>${source}</${tag}>`);
}

function fill(content: Content): string {
  if (content === false || content === null || content === undefined) return "";
  if (content instanceof Markup) return content.toString();
  return Array.isArray(content) ? content.map(fill).join("") : escaped(String(content));
}

// `::` and `##[` too, because a page may be printed to a CI log, which would obey them.
function escaped(text: string): string {
  return text
    .split(/\r?\n/)
    .map(printable)
    .join("\n")
    .replace(/[&<>"']|(?<=:):|(?<=##)\[/g, (char) => `&#${char.charCodeAt(0)};`);
}
