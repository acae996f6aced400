import { groupBy, unique } from "../domain/collections.js";
import type { Gap } from "../domain/outcome.js";
import { count, listSome } from "../domain/text.js";
import type { SourceFile } from "./graph.js";
import { isOtherLanguage } from "./languages.js";

export function parseGaps(files: readonly SourceFile[]): Gap[] {
  return files.flatMap(({ path, failure }) => {
    if (!failure) return [];
    const place = failure.line === undefined ? "" : ` at line ${failure.line}`;
    return [
      {
        path,
        message: `${path} could not be parsed${place}: ${failure.message.replace(/\.$/, "")}.`,
      },
    ];
  });
}

/** One gap for each file with imports that lead nowhere known. */
export function importGaps(files: readonly SourceFile[]): Gap[] {
  return files.flatMap(({ path, unresolved }) => {
    if (unresolved.length === 0) return [];
    const reasons = [...groupBy(unresolved, ({ reason }) => reason)].map(([reason, sites]) => {
      const listed = sites.map(({ specifier, line }) => `${specifier} on line ${line}`);
      return `${listSome(listed)} (${reason})`;
    });
    const amount = count(unresolved.length, "import");
    return [
      { path, message: `${amount} in ${path} could not be resolved: ${reasons.join("; ")}.` },
    ];
  });
}

/** One gap for all the source among `paths` that is in a language with no parser here. */
export function languageGaps(paths: readonly string[]): Gap[] {
  const others = paths.filter(isOtherLanguage);
  const [first] = others;
  if (first === undefined) return [];
  const extensions = unique(others.map((path) => path.slice(path.lastIndexOf("."))));
  // Such files have no findings, so the gap takes one of their paths and holds no other issue open.
  const message = `${count(others.length, "file")} in other languages (${listSome(extensions)}) could not be read, such as ${first}. The graph covers TypeScript, JavaScript, Python and Go.`;
  return [{ path: first, message }];
}
