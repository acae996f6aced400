import { anyOf } from "../../domain/text.js";
import { entriesOf } from "../../repo/package-json.js";
import type { TextFile } from "./sources.js";

/** A package that a file names, and where. */
export interface Mention {
  name: string;
  path: string;
  line: number;
}

const ABOUT_THE_PROJECT =
  /^\s*"?(?:name|module|description|keywords|summary|homepage|repository)\b|\/\/ indirect/;

/** The words of a manifest that may name a package that it depends on directly. */
export function declaredIn({ path, text }: TextFile): Mention[] {
  if (path.endsWith("package.json")) {
    return entriesOf(text, /dependencies$/i).map(({ name, line }) => ({ name, path, line }));
  }
  return text
    .split("\n")
    .flatMap((line, index) => (ABOUT_THE_PROJECT.test(line) ? [] : namesIn(line, path, index)));
}

const IMPORTED = anyOf(
  [
    /\b(?:from|import|require) ?\(?["']([^"'\n]{1,200})["']/,
    /^[ \t]{0,16}(?:from|import|use|using) (?:static )?([\w.\\:]{1,200})/,
    /^[ \t]{0,16}(?:import )?(?:\w{1,40} )?"([\w.-]{1,80}\/[\w./-]{1,200})"$/,
  ],
  "gm",
);

/** The names that a source file imports. */
export function importedIn({ text }: TextFile): string[] {
  return [...text.matchAll(IMPORTED)].flatMap(
    (groups) => groups[1] ?? groups[2] ?? groups[3] ?? [],
  );
}

function namesIn(line: string, path: string, index: number): Mention[] {
  return (line.match(/[\w@][\w./-]*/g) ?? []).map((name) => ({ name, path, line: index + 1 }));
}
