import { groupBy, unique } from "../../domain/collections.js";
import { type Observation, placeOf, type Severity } from "../../domain/finding.js";
import { clip, count, foldSpace, listSome } from "../../domain/text.js";
import { type Advisory, byRating, type Rating } from "./advisory.js";
import { byExposure } from "./inventory.js";
import { type Dependency, packageKey } from "./model.js";
import type { Vulnerable } from "./osv.js";
import type { Outdated } from "./outdated.js";
import { newest } from "./versions.js";

const SEVERITY: Record<Rating, Severity> = {
  critical: "critical",
  high: "error",
  medium: "warning",
  unrated: "warning",
  low: "info",
};

const MOST_LISTED = 20;

/** One observation for each package, wherever and however often it is used. */
export function observationsOf(vulnerable: Vulnerable[], outdated: Outdated[]): Observation[] {
  const [flawed, old] = [groupBy(vulnerable, packageKey), groupBy(outdated, packageKey)];
  return unique([...flawed.keys(), ...old.keys()]).flatMap((subject) => {
    const flaws = (flawed.get(subject) ?? []).sort(byExposure);
    const lags = (old.get(subject) ?? []).sort(byExposure);
    const [place] = [...flaws, ...lags].sort(byExposure);
    return place ? [describe(subject, place, flaws, lags)] : [];
  });
}

function describe(
  subject: string,
  place: Dependency,
  flaws: Vulnerable[],
  lags: Outdated[],
): Observation {
  const all = flaws.flatMap((it) => it.advisories).sort(byRating);
  const advisories = [...groupBy(all, ({ ids }) => ids[0]).values()].flatMap((same) =>
    same.slice(0, 1),
  );
  const [lag] = lags;
  const fixed = newest(
    place.ecosystem,
    all.flatMap((it) => it.fixed ?? []),
  );
  const places = unique(
    [...flaws, ...lags].map((it) => `${placeOf(it)}: ${release(it)} (${it.use})`),
  );
  const severity = advisories[0] ? SEVERITY[advisories[0].severity] : "warning";
  return {
    subject,
    path: place.path,
    line: place.line,
    kind: flaws.length > 0 ? "vulnerable-dependency" : "outdated-dependency",
    severity: lag && severity === "info" ? "warning" : severity,
    message: [flaws.length > 0 && flawText(flaws, advisories, fixed), lag && lagText(lag)]
      .filter(Boolean)
      .join(" "),
    remedy: [flaws.length > 0 && flawRemedy(flaws, fixed), lag && lagRemedy(lag)]
      .filter(Boolean)
      .join(" "),
    evidence: [...firstOf(advisories.map(advisoryLine)), ...firstOf(places)].join("\n"),
    ...(flaws.length > 0 && { advisories: unique(all.flatMap(({ ids }) => ids)).sort() }),
  };
}

function release({ name, version, range }: Dependency): string {
  return `${name} ${version ?? range}`;
}

function flawText(flaws: Vulnerable[], advisories: Advisory[], fixed: string | undefined): string {
  const versions = listSome(unique(flaws.map(({ version = "" }) => version)), 3);
  const use = flaws[0]?.use === "production" ? "" : ` (${flaws[0]?.use})`;
  const named = advisories.map(({ ids, aliases, severity }) => {
    const cve = aliases.find((alias) => alias.startsWith("CVE-"));
    return `${ids[0]} (${cve ? `${cve}, ` : ""}${severity})`;
  });
  const amount = count(advisories.length, "known vulnerability", "known vulnerabilities");
  const isAllFixed = advisories.every((it) => it.fixed);
  const fix = fixed
    ? `${isAllFixed ? "Fixed" : "Partly fixed"} in ${fixed}.`
    : "No fixed version is known.";
  return `${flaws[0]?.name} ${versions}${use} has ${amount}: ${listSome(named, 3)}. ${fix}`;
}

function flawRemedy(flaws: Vulnerable[], fixed: string | undefined): string {
  const name = flaws[0]?.name;
  if (!fixed)
    return `Replace ${name}, or confirm that the flaw cannot be reached and allow the finding.`;
  return flaws.every(({ use }) => use === "transitive")
    ? `Update the lockfile, or the package that needs ${name}, to get ${fixed} or later.`
    : `Upgrade ${name} to ${fixed} or later.`;
}

function lagText(lag: Outdated): string {
  const { latest, isLowerBound } = lag.releases;
  const amount = `${isLowerBound ? "at least " : ""}${count(lag.majorsBehind, "major version")}`;
  return `${release(lag)} is ${amount} behind${isLowerBound ? ":" : " the latest,"} ${latest}.`;
}

function lagRemedy({ name, releases }: Outdated): string {
  return `Read the release notes and move to ${releases.module ?? name} ${releases.latest}.`;
}

function advisoryLine({ ids, aliases, severity, summary, fixed }: Advisory): string {
  const facts = `${severity}, ${fixed ? `fixed in ${fixed}` : "no fix known"}`;
  return `${listSome([...ids, ...aliases])} (${facts})${summary ? `: ${clip(foldSpace(summary), 160)}` : ""}`;
}

function firstOf(lines: string[]): string[] {
  const more = lines.length - MOST_LISTED;
  return more > 0 ? [...lines.slice(0, MOST_LISTED), `and ${more} more`] : lines;
}
