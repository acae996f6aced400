import { unique } from "../../domain/collections.js";
import { cvssScore } from "./cvss.js";
import { tableAt, tablesOf, textOf, textsOf } from "./loose.js";
import type { Dependency } from "./model.js";
import { OSV_ECOSYSTEMS } from "./public-registries.js";
import { pythonName } from "./readers/python-requirement.js";
import { compareVersions } from "./versions.js";

/** Most severe first. An advisory that nobody has rated is not taken for a mild one. */
const RATINGS = ["critical", "high", "medium", "unrated", "low"] as const;
export type Rating = (typeof RATINGS)[number];

/** One flaw in one version of a package. */
export interface Advisory {
  /** OSV's ids for it: several databases may each have a record. */
  ids: string[];
  /** Its other names, such as a CVE. */
  aliases: string[];
  severity: Rating;
  summary?: string;
  /** The first version without it. */
  fixed?: string;
}

export function byRating(a: { severity: Rating }, b: { severity: Rating }): number {
  return RATINGS.indexOf(a.severity) - RATINGS.indexOf(b.severity);
}

/** The flaws that OSV's records describe in a dependency, worst first. */
export function advisoriesOf(
  dependency: Dependency,
  records: Record<string, unknown>[],
): Advisory[] {
  const each = records
    .filter((record) => !record.withdrawn)
    .map((record) => read(dependency, record));
  const isRated = ({ severity }: Advisory): number => Number(severity !== "unrated");
  const merged: Advisory[] = [];
  const byName = new Map<string, Advisory>();
  for (const advisory of each.sort((a, b) => isRated(b) - isRated(a) || byRating(a, b))) {
    const names = [...advisory.ids, ...advisory.aliases];
    const same = names.map((name) => byName.get(name)).find(Boolean) ?? advisory;
    if (same === advisory) merged.push(advisory);
    same.ids = unique([...same.ids, ...advisory.ids]);
    same.aliases = unique([...same.aliases, ...names]).filter((name) => !same.ids.includes(name));
    same.fixed ??= advisory.fixed;
    for (const name of names) byName.set(name, same);
  }
  return merged.sort(byRating);
}

function read(dependency: Dependency, record: Record<string, unknown>): Advisory {
  const { ecosystem, name } = dependency;
  const affected = tablesOf(record.affected).filter((entry) => {
    const listed = tableAt(entry.package);
    const listedName = textOf(listed.name) ?? "";
    const isSame = (ecosystem === "python" ? pythonName(listedName) : listedName) === name;
    return isSame && listed.ecosystem === OSV_ECOSYSTEMS[ecosystem];
  });
  return {
    ids: [String(record.id)],
    aliases: textsOf(record.aliases),
    severity: String(record.id).startsWith("MAL-") ? "critical" : ratingOf([...affected, record]),
    summary: textOf(record.summary),
    fixed: fixedVersion(dependency, affected),
  };
}

function ratingOf(parts: Record<string, unknown>[]): Rating {
  const details = parts.flatMap((it) => [
    tableAt(it.database_specific),
    tableAt(it.ecosystem_specific),
  ]);
  const words = details.map(({ severity }) =>
    textOf(severity)?.toLowerCase().replace("moderate", "medium"),
  );
  const stated = RATINGS.find((rating) => words.includes(rating));
  if (stated) return stated;
  const vectors = parts.flatMap(({ severity }) => tablesOf(severity));
  const score = Math.max(...vectors.map((it) => cvssScore(textOf(it.score) ?? "") ?? -1));
  if (score >= 0)
    return score >= 9 ? "critical" : score >= 7 ? "high" : score >= 4 ? "medium" : "low";
  // RustSec also files notices, such as that a crate is unmaintained.
  return details.some(({ informational }) => informational) ? "low" : "unrated";
}

/** The end of the affected span that the version lies in. Each release line may have its own. */
function fixedVersion(
  { ecosystem, version = "" }: Dependency,
  affected: Record<string, unknown>[],
): string | undefined {
  const ranges = affected.flatMap((it) => tablesOf(it.ranges)).filter(({ type }) => type !== "GIT");
  for (const range of ranges) {
    let isPastStart = false;
    for (const event of tablesOf(range.events)) {
      const [introduced, fixed] = [textOf(event.introduced), textOf(event.fixed)];
      if (introduced)
        isPastStart = introduced === "0" || compareVersions(ecosystem, introduced, version) <= 0;
      if (fixed && isPastStart && compareVersions(ecosystem, version, fixed) < 0) {
        return ecosystem === "go" ? fixed.replace(/^v?/, "v") : fixed;
      }
    }
  }
  return undefined;
}
