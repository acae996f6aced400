import { type Node, parseTree } from "jsonc-parser";
import { lineAt } from "../../domain/text.js";

export interface Entry {
  name: string;
  value: string;
  line: number;
}

/** The entries of a package.json's sections, such as `scripts`, with their lines. */
export function entriesOf(text: string, sections: RegExp): Entry[] {
  let [line, counted] = [1, 0];
  return sectionsOf(text, sections)
    .flatMap(({ children = [] }) => children)
    .map(({ children: [key, value] = [], offset }) => {
      line += lineAt(text.slice(counted, offset), offset) - 1;
      counted = offset;
      return { name: String(key?.value), value: String(value?.value), line };
    });
}

/** A package.json with its scripts blanked, and its line numbers kept. */
export function withoutScripts(text: string): string {
  const [scripts] = sectionsOf(text, /^scripts$/);
  if (!scripts) return text;
  const [start, end] = [scripts.offset, scripts.offset + scripts.length];
  return text.slice(0, start) + blanked(text.slice(start, end)) + text.slice(end);
}

export function blanked(text: string): string {
  return text.replace(/[^\n]+/g, "");
}

function sectionsOf(text: string, names: RegExp): Node[] {
  try {
    return (parseTree(text)?.children ?? []).flatMap(({ children: [key, value] = [] }) =>
      value?.type === "object" && names.test(String(key?.value)) ? [value] : [],
    );
  } catch {
    // It is nested too deep to be a manifest, so it declares nothing.
    return [];
  }
}
