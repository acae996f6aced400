import { readFileSync } from "node:fs";
import { findClone, resultAt } from "../documentation.mjs";

/** Whether an entry of a report is about a correction: on its line, or about its token elsewhere in the same document. */
function isAbout({ path, line, token }, entry) {
  if (entry.path !== path) return false;
  const quote = entry.quote ?? "";
  const isSameName = quote.length > 2 && (token.includes(quote) || quote.includes(token));
  return (
    isSameName &&
    (entry.line === line || quote.length * 2 > token.length || token.endsWith(` ${quote}`))
  );
}

/**
 * The share of statements that maintainers went on to correct which the check finds just before the correction.
 * The file is a JSON array of { repo, parent, path, line, token, kind, provable }.
 */
export default function* documentationCorrections({ repos, corrections }) {
  const name = "documentation, % of provable corrections found";
  if (!corrections) return yield { name, skipped: "pass a file of corrections as --corrections" };
  const provable = JSON.parse(readFileSync(corrections, "utf8")).filter((one) => one.provable);
  const results = new Map();
  const tallies = new Map();
  for (const correction of provable) {
    const { repo, parent, path, line, token, kind } = correction;
    const { root, skipped } = findClone(repos, repo);
    if (skipped) return yield { name, skipped };
    if (!results.has(parent)) results.set(parent, resultAt(root, repo, parent));
    const { findings, doubtful = [] } = results.get(parent);
    const isFound = findings.some((finding) => isAbout(correction, finding));
    tallies.set(repo, [...(tallies.get(repo) ?? []), isFound]);
    if (isFound) continue;
    const onLine = (entry) => entry.path === path && entry.line === line;
    const why = doubtful.find(onLine)?.why ?? findings.find(onLine)?.message;
    console.log(
      `missed ${repo}@${parent} ${path}:${line} ${kind}: ${token}${why ? ` (${why})` : ""}`,
    );
  }
  const share = (list) => (100 * list.filter(Boolean).length) / list.length;
  const [all, each] = [[...tallies.values()].flat(), [...tallies.values()].map(share)];
  const mean = each.reduce((sum, one) => sum + one, 0) / each.length;
  const detail = `${all.filter(Boolean).length} of ${all.length}; mean over ${each.length} repositories ${mean.toFixed(0)}`;
  yield { name, value: share(all), atLeast: 60, detail };
}
