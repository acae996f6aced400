import { parseDay } from "../domain/dates.js";
import type { Observation } from "../domain/finding.js";
import { ruleScope } from "../domain/globs.js";
import { type Doubt, type Gap, ran, unknown } from "../domain/outcome.js";
import { count } from "../domain/text.js";
import { markdownLines } from "../harness/visible-lines.js";
import type { Check } from "./check.js";
import { noSubjects, readOrNote, withoutHistory } from "./shared/coverage.js";
import { gracePeriod } from "./shared/rule-text.js";

const CHANGELOG = /^(?:changelog|changes|history|releases|news)(?:\.(?:md|markdown|rst|txt))?$/i;
const VERSION = String.raw`v?(\d+\.\d+(?:\.\d+)*(?:[-+.]?(?!v\d)[a-z][a-z\d.]*)?)`;
const HEADING = new RegExp(
  String.raw`^\W{0,4}(?:(?:version|release)\s+)?${VERSION}(?![\w.])(.*)`,
  "i",
);
const NOT_RELEASED =
  /unreleased|\btb[ad]\b|upcoming|in (?:progress|development)|not (?:yet )?(?:released|published)|\bnext\b|yanked/i;
const RANGE = /^ ?(?:[-–]|to) ?v?\d{1,3}\.\d+\.\d{1,3}\b/;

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
  const tags = (
    await repo.git(["for-each-ref", "--format=%(refname:lstrip=2)", "refs/tags"], { signal })
  ).split("\n");
  const tagged = new Set(
    tags.flatMap((tag) => /(?<![\d.])\d+\.\d.*/.exec(tag) ?? []).map(comparable),
  );
  if (tagged.size === 0 && (await repo.git(["remote"], { signal })) !== "") {
    const detail = "This clone has no version tags at all, so they may not have been fetched.";
    return unknown("nothing-to-check", detail, "Run `git fetch --tags`, or tag the first release.");
  }

  const grace = gracePeriod(rule, now);
  const observations: Observation[] = [];
  const doubtful: Doubt[] = [];
  for (const release of releases) {
    const { path, line, version, date } = release;
    if (tagged.has(comparable(version)) || (date && (date > now || !grace.isOver(date)))) continue;
    const message = `Version ${version} is in the changelog and has no git tag.`;
    const isPending = !date && byFile.some(([first, second]) => first === release && second?.date);
    const why = isPending
      ? "It has no date, so it may not be released yet."
      : /[a-z]/i.test(version) && "Many projects do not tag a prerelease.";
    if (why) {
      doubtful.push({ path, line, message, why });
      continue;
    }
    observations.push({
      // What the template's shell command prints, so that its findings keep their fingerprints.
      subject: `MISSING: v${version} #1`,
      pathlessFingerprint: rule.tool.includes("MISSING: v"),
      path,
      line,
      message,
      evidence: `None of ${count(tagged.size, "version tag")} is for ${version}.`,
      remedy:
        "Fetch the tags. If it is still missing, tag the commit that was released, or mark the entry as unreleased.",
    });
  }
  const note = `Compared ${count(releases.length, "version")} with ${count(tagged.size, "tag")}. No tag is ever created.`;
  return ran(observations, { gaps, doubtful, notes: [note, ...grace.notes] });
};

function releasesIn(path: string, text: string): Release[] {
  const lines = markdownLines(text);
  return lines.flatMap(({ visible, number }, index) => {
    const title =
      /^#{1,4} (.*)/.exec(visible)?.[1] ??
      (/^([-=~^])\1{2,}\s*$/.test(lines[index + 1]?.source ?? "") ? visible : "");
    const [, version, rest = ""] = HEADING.exec(title) ?? [];
    if (
      !version ||
      NOT_RELEASED.test(rest) ||
      RANGE.test(rest) ||
      /\.x$|dev\d*$|snapshot$/i.test(version)
    )
      return [];
    return { path, line: number, version, date: parseDay(/\d{4}-\d\d-\d\d/.exec(rest)?.[0] ?? "") };
  });
}

/** `1.2` and `1.2.0` are one version, as are `1.2.0-rc.1` and `1.2.0rc1`. */
function comparable(version: string): string {
  const [, numbers = "", rest = ""] = /^([\d.]*\d)(.*)/.exec(version) ?? [];
  return `${numbers.replace(/(?:\.0)+$/, "")} ${rest.toLowerCase().replace(/[-.+]/g, "")}`;
}
