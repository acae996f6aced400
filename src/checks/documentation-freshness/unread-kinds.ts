import { groupBy } from "../../domain/collections.js";
import type { Gap } from "../../domain/outcome.js";
import { count } from "../../domain/text.js";
import { languageName, languageOf } from "../../repo/languages.js";
import { mayDefine } from "./definitions.js";
import { isSource } from "./documents.js";

const FORMATS: Record<string, string> = {
  org: "Org",
  textile: "Textile",
  pod: "Pod",
  tex: "TeX",
  texi: "Texinfo",
  ipynb: "Jupyter",
  qmd: "Quarto",
  rmd: "R Markdown",
  mediawiki: "MediaWiki",
  creole: "Creole",
};
const PLAIN_TEXT = /(^|\/)(README|INSTALL|HACKING|CONTRIBUTING)(\.txt)?$/;

/** One gap for each format that is not read, and each language whose declarations are not. It stands at the first such file. */
export function unreadKinds(files: readonly string[], inScope: (path: string) => boolean): Gap[] {
  const kindOf = (path: string): string | undefined => {
    const extension = path.slice(path.lastIndexOf(".") + 1).toLowerCase();
    const format = Object.hasOwn(FORMATS, extension)
      ? FORMATS[extension]
      : PLAIN_TEXT.test(path) && "Plain text";
    if (format) return inScope(path) ? `${format} documents are not read` : undefined;
    const language = languageOf(path);
    const isUnread =
      language && language !== "shell" && !isSource(path) && mayDefine(path) && inScope(path);
    return isUnread ? `Names declared in ${languageName(language)} are not checked` : undefined;
  };
  return [...groupBy(files, kindOf)].flatMap(([kind, [path, ...rest]]) => {
    const others = rest.length > 0 ? ` and ${count(rest.length, "other file")}` : "";
    return kind ? { path, message: `${kind}: ${path}${others}.` } : [];
  });
}
