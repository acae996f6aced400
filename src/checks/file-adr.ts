import { posix } from "node:path";
import { pathMatcher } from "../domain/globs.js";
import { type Gap, ran } from "../domain/outcome.js";
import { listSome } from "../domain/text.js";
import { fileKinds, NOT_THE_PRODUCT } from "../repo/file-kinds.js";
import type { Check } from "./check.js";
import { readOrNote } from "./shared/coverage.js";
import { namedFolders } from "./shared/rule-text.js";

const DOCUMENT = /\.(?:mdx?|markdown|rst|adoc|asciidoc|org|txt)$/i;
const USUAL_PLACE =
  /(?:^|\/)(?:\.?adrs?|(?:architectur(?:e|al)[-_])?decisions?(?:[-_](?:records?|log))?)(?:\/|\.\w+$)|(?:^|\/)adr[-_ ]?\d/i;
const TEMPLATE = /^(?:adr)?[\dx_-]*(?:adr-)?template(?:-(?:bare|minimal))*\./i;

export const check: Check = async ({ repo, rule }) => {
  const gaps: Gap[] = [];
  const named = rule.paths.length > 0 ? rule.paths : namedFolders(repo, rule);
  // adr-tools keeps the name of its folder in this file.
  const configured = readOrNote(repo, ".adr-dir", gaps)?.trim();
  const [isNamed, isConfigured] = [pathMatcher(named), pathMatcher(configured ? [configured] : [])];
  const isInPlace = (path: string): boolean =>
    named.length > 0
      ? isNamed(path)
      : isConfigured(path) ||
        (USUAL_PLACE.test(path) && !fileKinds(repo).isAny(path, NOT_THE_PRODUCT));
  const isExcluded = pathMatcher(rule.exclude);
  const isFrontPage = (path: string): boolean =>
    /^(readme|_?index)\./i.test(posix.basename(path)) && !/\d[^/]*\/[^/]+$/.test(path);
  const records = (await repo.files())
    .filter((path) => DOCUMENT.test(path) && isInPlace(path) && !isExcluded(path))
    .filter((path) => !TEMPLATE.test(posix.basename(path)) && !isFrontPage(path))
    .filter((path) => /^[^#=\s]/m.test(readOrNote(repo, path, gaps) ?? ""));
  if (records.length > 0) {
    return ran([], {
      notes: [`Decisions are recorded in ${listSome(records, 2)}.`],
    });
  }
  const where =
    named.length > 0
      ? listSome(named)
      : "adr/ and decisions/ folders, ADR-* files and DECISIONS.md";
  const missing = {
    subject: "no-decision-record",
    message: "The repository has no architecture decision record.",
    evidence: `Looked in ${where}. Templates, index pages and files with only headings do not count.`,
    remedy: `Write down one decision, with its context and consequences, in ${named[0] ?? configured ?? "docs/adr"}.`,
  };
  return ran([missing], { gaps });
};
