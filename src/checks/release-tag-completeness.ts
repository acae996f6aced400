import { once } from "../domain/collections.js";
import { daysBetween, parseDay } from "../domain/dates.js";
import type { Observation } from "../domain/finding.js";
import { ruleScope } from "../domain/globs.js";
import { type Doubt, type Gap, ran, unknown } from "../domain/outcome.js";
import { count } from "../domain/text.js";
import { markdownLines } from "../harness/visible-lines.js";
import { calendarDay, DAY } from "../harness/written-day.js";
import type { Check } from "./check.js";
import { noSubjects, readOrNote, withoutHistory } from "./shared/coverage.js";
import { gracePeriod } from "./shared/rule-text.js";

const CHANGELOG = /^(?:changelog|changes|history|releases|news)(?:\.(?:md|markdown|rst|txt))?$/i;
const VERSION = String.raw`v?(\d+\.\d+(?:\.\d+)*(?:[-+.]?(?!v\d)[a-z][a-z\d.]*(?:-\d{1,3}(?![\d-])[\d.]*)?)?)`;
const HEADING = new RegExp(
  String.raw`^\W{0,4}(?:(?:version|release)\s+)?${VERSION}(?![\w.])(.*)`,
  "i",
);
/** A line with only a version and a date is a heading too: `v10.9.0 - August 21, 2026`. */
const PLAIN_HEADING = new RegExp(
  String.raw`^(?:\*\*|\[)?(?:(?:version|release) )?${VERSION}\W{1,8}${DAY.source}\W{0,4}$`,
  "i",
);
/** Beside a date, a few words may come first: `12 May 2026: mitmproxy 12.2.3`. */
const NAMED_HEADING = new RegExp(String.raw`^\W{0,6}(?:[a-z][\w-]* ){0,3}${VERSION}(\W*)$`, "i");
const NOT_RELEASED =
  /unreleased|\btb[ad]\b|upcoming|in (?:progress|development)|not (?:yet )?(?:released|published)|\bnext\b|yanked/i;
const RANGE = /^ ?(?:[-–]|to) ?v?\d{1,3}\.\d+\.\d{1,3}\b/;
/** Nobody goes back to tag a release that is older than these. */
const RECENT = { releases: 5, days: 365 };
const NO_DATE = "It has no date, so it may not be released yet.";

interface Release {
  path: string;
  line: number;
  version: string;
  date: Date | undefined;
}

export const check: Check = async ({ repo, rule, now, signal }) => {
  const inScope = ruleScope(rule);
  const changelogs = (await repo.files()).filter(
    (path) => inScope(path) && (rule.paths.length > 0 || CHANGELOG.test(path)),
  );
  const gaps: Gap[] = [];
  const byFile = changelogs.map((path) => releasesIn(path, readOrNote(repo, path, gaps) ?? ""));
  const releases = byFile.flat();
  if (releases.length + gaps.length === 0)
    return noSubjects(rule, "changelog with version headings");
  const history = await repo.history();
  if (history !== "full") return withoutHistory(history, "Release tags");
  const format = "--format=%(creatordate:short) %(refname:lstrip=2)";
  const tags = (await repo.git(["for-each-ref", format, "refs/tags"], { signal })).split("\n");
  const tagged = new Map(
    tags.flatMap((tag) => {
      const version = /(?<![\d.])\d+\.\d.*/.exec(tag)?.[0];
      return version ? [[comparable(version), parseDay(tag.slice(0, 10))] as const] : [];
    }),
  );
  const isClone = (await repo.git(["remote"], { signal })) !== "";
  if (tagged.size === 0 && isClone) {
    const detail = "This clone has no version tags at all, so they may not have been fetched.";
    return unknown("nothing-to-check", detail, "Run `git fetch --tags`, or tag the first release.");
  }

  // The template's command asks for a tag for every version, however old.
  const isTemplate = rule.tool.includes("MISSING: v");
  const grace = gracePeriod(rule, now);
  const changes = ["diff-tree", "-p", "-U0", "--diff-merges=first-parent", "HEAD", "--"];
  const lastChange = once(() => repo.git([...changes, ...changelogs], { signal }));
  const observations: Observation[] = [];
  const doubtful: Doubt[] = [];
  for (const release of releases) {
    const { path, line, version, date } = release;
    if (tagged.has(comparable(version)) || (date && (date > now || !grace.isOver(date)))) continue;
    const message = `Version ${version} is in the changelog and has no git tag.`;
    const peers = byFile.find((list) => list.includes(release)) ?? [];
    const isPending = !date && peers[0] === release && peers[1]?.date;
    const why = [
      isPending && NO_DATE,
      isPrerelease(release) && "Many projects do not tag a prerelease.",
      !isTemplate && doubtAbout(release, peers, tagged, now),
      // The tag is pushed after the release's commit, often by CI, so a clone can lack it for a while.
      !isTemplate &&
        isClone &&
        peers[0] === release &&
        (await lastChange()).split("\n").some((it) => it.startsWith("+") && it.includes(version)) &&
        "The newest commit wrote it, so its tag may be on the way.",
    ].find(Boolean);
    if (why) {
      doubtful.push({ path, line, message, why });
      continue;
    }
    observations.push({
      // What the template's shell command prints, so that its findings keep their fingerprints.
      subject: `MISSING: v${version} #1`,
      pathlessFingerprint: isTemplate,
      path,
      line,
      message,
      evidence: `The clone has ${count(tagged.size, "version tag")}, and none for ${version}.`,
      remedy:
        "Fetch the tags. If it is still missing, tag the commit that was released, or mark the entry as unreleased.",
    });
  }
  const note = `Compared ${count(releases.length, "version")} with ${count(tagged.size, "tag")}. No tag is ever created.`;
  return ran(observations, { gaps, doubtful, notes: [note, ...grace.notes] });
};

/** A missing tag counts for a recent release of a project that tags the releases around it. */
function doubtAbout(
  release: Release,
  peers: readonly Release[],
  tagged: ReadonlyMap<string, Date | undefined>,
  now: Date,
): string | undefined {
  const newest = peers
    .filter((it) => !isPrerelease(it))
    .sort((a, b) => b.version.localeCompare(a.version, "en", { numeric: true }));
  const at = newest.indexOf(release);
  const isTagged = ({ version }: Release): boolean => tagged.has(comparable(version));
  const next = newest.slice(0, at).findLast(isTagged);
  const date = release.date ?? (next && tagged.get(comparable(next.version)));
  if (at >= RECENT.releases || (date && daysBetween(date, now) > RECENT.days))
    return "It is an old release.";
  const earlier = newest.slice(at + 1, at + 1 + RECENT.releases);
  if (earlier.filter(isTagged).length <= earlier.length / 2)
    return "The project did not tag most of the releases before it.";
  return at === 0 && !date ? NO_DATE : undefined;
}

function isPrerelease({ version }: Release): boolean {
  return /[a-z]/i.test(version);
}

function releasesIn(path: string, text: string): Release[] {
  const lines = markdownLines(text);
  const releases = lines.flatMap(({ visible, number }, index) => {
    const title =
      /^#{1,4} (.*)/.exec(visible)?.[1] ??
      (/^([-=~^])\1{2,}\s*$/.test(lines[index + 1]?.source ?? "") || PLAIN_HEADING.test(visible)
        ? visible
        : "");
    const day = DAY.exec(title)?.[0];
    const [, version, rest = ""] =
      (day ? NAMED_HEADING.exec(title.replace(day, "")) : null) ?? HEADING.exec(title) ?? [];
    if (
      !version ||
      NOT_RELEASED.test(title) ||
      RANGE.test(rest) ||
      /\.x$|dev\d*$|snapshot$/i.test(version)
    )
      return [];
    return {
      path,
      line: number,
      version,
      date: parseDay(calendarDay(day ?? "") ?? ""),
    };
  });
  // "0.23" directly above "0.23.1" is the heading of a series.
  return releases.filter(({ version, line }, at) => {
    const next = releases[at + 1];
    return (
      !next?.version.startsWith(`${version}.`) ||
      lines.some((it) => it.number > line && it.number < next.line && /\w/.test(it.source))
    );
  });
}

/** `1.2` and `1.2.0` are one version, as are `1.2.0-rc.1` and `1.2.0rc1`. */
function comparable(version: string): string {
  const [, numbers = "", rest = ""] = /^([\d.]*\d)(.*)/.exec(version) ?? [];
  return `${numbers.replace(/(?:\.0)+$/, "")} ${rest.toLowerCase().replace(/[-.+]/g, "")}`;
}
