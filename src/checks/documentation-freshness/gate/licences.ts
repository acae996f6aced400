import { folderOf, joined } from "../../../domain/paths.js";
import type { Candidate } from "../candidate.js";
import { isUnder, resolveFrom, type Tree } from "../tree.js";

/** Families of licences, by a word that both an identifier and the opening of a text have. */
const LICENCES = [/\bMIT\b/, /\bApache\b/, /GPL|\bGNU\b/, /\bMPL\b|\bMozilla Public/, /\bBSD\b/];
const MANIFESTS = ["package.json", "pyproject.toml", "Cargo.toml"];
const OPENING = 400;
const DECLARED = /(?:^|[{,])\s*"?license"? *[:=] *(?:\{ *text *= *)?"([^"]+)/m;

/** The remedy for a package's link whose repair would lead to another licence than the package declares. */
export function ownLicenceRemedy(
  { claim, replacement = "" }: Candidate,
  tree: Tree,
): string | undefined {
  if (!/(^|\/)(licen[sc]e|copying)(\.\w+)?$/i.test(replacement)) return undefined;
  const home = tree.packageOf(claim.document.path);
  const place = resolveFrom(folderOf(claim.document.path), replacement);
  if (place === undefined || isUnder(place, home)) return undefined;
  const textOf = (path: string): string => (tree.has(path) && tree.read(path, [])) || "";
  const declared = DECLARED.exec(MANIFESTS.map((one) => textOf(joined(home, one))).join())?.[1];
  const [own = [], other = []] = [declared ?? "", textOf(place).slice(0, OPENING)].map((text) =>
    LICENCES.filter((one) => one.test(text)),
  );
  return own.length > 0 && other.length > 0 && !own.some((one) => other.includes(one))
    ? `Add the text of ${declared}, which the package declares, to ${home}/. ${place} holds another licence.`
    : undefined;
}
