import type { Observation } from "../../domain/finding.js";
import { ruleScope } from "../../domain/globs.js";
import { type Doubt, type Gap, ran, unknown } from "../../domain/outcome.js";
import { count } from "../../domain/text.js";
import { readTags } from "../../repo/history/tags.js";
import type { Check } from "../check.js";
import { noSubjects, readOrNote, withoutHistory } from "../shared/coverage.js";
import { gracePeriod } from "../shared/rule-text.js";
import { doubtAbout, isJustWritten, NO_DATE } from "./doubts.js";
import { comparable, isPrerelease, releasesIn } from "./releases.js";

const CHANGELOG = /^(?:changelog|changes|history|releases|news)(?:\.(?:md|markdown|rst|txt))?$/i;

export const check: Check = async (context) => {
  const { repo, rule, now, signal } = context;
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
  const tagged = new Set(
    (await readTags(context)).flatMap(({ name }) => {
      const version = /(?<![\d.])\d+\.\d.*/.exec(name)?.[0];
      return version ? comparable(version) : [];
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
      !isTemplate && (await doubtAbout(context, release, peers, tagged, gaps)),
      // The tag is pushed after the release's commit, often by CI, so a clone can lack it for a while.
      !isTemplate &&
        isClone &&
        peers[0] === release &&
        (await isJustWritten(context, release, gaps)) &&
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
  const distinct = [...new Map(gaps.map((gap) => [gap.message, gap])).values()];
  return ran(observations, { gaps: distinct, doubtful, notes: [note, ...grace.notes] });
};
