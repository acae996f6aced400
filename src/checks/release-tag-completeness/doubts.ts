import { daysBetween } from "../../domain/dates.js";
import type { Gap } from "../../domain/outcome.js";
import { dateLines, type LinePart } from "../../repo/history/lines.js";
import { readLog } from "../../repo/history/read-log.js";
import type { Repo } from "../../repo/repo.js";
import type { CheckContext } from "../check.js";
import { manifestOf } from "../documentation-freshness/manifests.js";
import { readOrNote } from "../shared/coverage.js";
import { oldTexts } from "../shared/old-texts.js";
import { isSmallAndNew } from "../shared/project-age.js";
import { comparable, isPrerelease, type Release } from "./releases.js";

export const NO_DATE = "It has no date, so it may not be released yet.";
const OLD = "It is an old release.";
/** Nobody goes back to tag a release that is older than these. */
const RECENT = { releases: 5, days: 365 };
/** So many tagged releases in a row are a habit, if the newest ones have few gaps. */
const HABIT = { inRow: 3, among: 20, gaps: 2 };
const DAYS_TO_TAG = 7;
const DAYS_TO_RELEASE = 30;
const MANIFESTS = ["package.json", "pyproject.toml", "Cargo.toml", ".claude-plugin/plugin.json"];
const MAKES_TAGS = /\bgit tag (?!-l|--)|semantic-release|changesets\/action|release-please/;
/** A heading stays the same one when its date or its link changes. */
const VERSION: LinePart = {
  name: "version",
  of: (line) => /\d+(?:\.\d+)+/.exec(line)?.[0] ?? line,
};

/** A missing tag counts when it is the one gap in a row of tags, and a commit made the release. */
export async function doubtAbout(
  context: CheckContext,
  release: Release,
  peers: readonly Release[],
  tagged: ReadonlySet<string>,
  gaps: Gap[],
): Promise<string | undefined> {
  const newest = peers
    .filter((it) => !isPrerelease(it))
    .sort((a, b) => b.version.localeCompare(a.version, "en", { numeric: true }));
  const at = newest.indexOf(release);
  if (at === -1 || at >= RECENT.releases) return OLD;
  const isTagged = ({ version }: Release): boolean => tagged.has(comparable(version));
  const isNew = await isSmallAndNew(context);
  // The last release or two may both have been forgotten.
  const lastTagged = newest.findIndex(isTagged);
  const isTrailing = at < lastTagged && lastTagged <= HABIT.gaps;
  const around = isTrailing
    ? newest.slice(lastTagged, lastTagged + HABIT.inRow)
    : newest.slice(Math.max(0, at - 1), at + 1 + HABIT.inRow).filter((it) => it !== release);
  const sinceFirstTag = newest.slice(0, newest.findLastIndex(isTagged)).slice(0, HABIT.among);
  const hasOtherGaps = sinceFirstTag.filter((it) => !isTagged(it)).length > HABIT.gaps;
  if (!isNew && (at + HABIT.inRow >= newest.length || !around.every(isTagged) || hasOtherGaps))
    return "The releases around it show no habit of tagging each one.";

  const next = newest.slice(0, at).findLast(isTagged);
  const oldest = newest.at(-1) ?? release;
  const undated: Gap[] = [];
  const written = await dateLines(context, [release, next ?? release, oldest], undated, VERSION);
  gaps.push(...undated);
  if (undated.length > 0) return "This clone does not show when it was written.";
  const commit = written.get(release);
  // A new project's changelog may be written all at once, whenever its releases were made.
  if (next && written.get(next) === commit && !(isNew && written.get(oldest) === commit))
    return "It was written down together with a later release, so it may have no commit to tag.";
  if (next && (await isTaggedByWorkflow(context.repo)))
    return "A workflow makes the tags, so this release may have failed and been replaced by the next.";
  const isPending = at === 0 && !release.date;
  if (isNew && !isPending) return undefined;
  if (!commit) return "No commit has it yet.";

  // The version is set with the heading, or at the latest before the next one is written.
  const last = next && written.get(next) ? `${written.get(next)?.hash}^` : "HEAD";
  const stated = await versionsAt(context, [commit.hash, last], gaps);
  const isStated = stated.includes(comparable(release.version));
  if (isNew) {
    const isReleased = isStated || (newest[1] !== undefined && !isTagged(newest[1]));
    const isOverdue = daysBetween(commit.authored, context.now) > DAYS_TO_RELEASE;
    return isReleased && isOverdue ? undefined : NO_DATE;
  }
  if (isPending) return NO_DATE;
  if (!isStated && (stated.length > 0 || !release.date))
    return "No manifest had this version, so it may never have been released.";
  const [head = commit] = (await readLog(context)).commits;
  const days = daysBetween(release.date ?? commit.authored, head.date);
  if (days > RECENT.days) return OLD;
  return at === 0 && Math.min(days, daysBetween(commit.landed.date, head.date)) < DAYS_TO_TAG
    ? "It is among the newest commits, so its tag may be on the way."
    : undefined;
}

/** Whether the newest commit wrote the release's heading, or dated it. */
export async function isJustWritten(
  context: CheckContext,
  release: Release,
  gaps: Gap[],
): Promise<boolean> {
  const commit = (await dateLines(context, [release], gaps)).get(release);
  return commit?.landed.rank === 0;
}

async function versionsAt(
  context: CheckContext,
  revisions: string[],
  gaps: Gap[],
): Promise<string[]> {
  const names = revisions.flatMap((revision) => MANIFESTS.map((path) => `${revision}:${path}`));
  return [...(await oldTexts(context, names, gaps))]
    .flatMap(([name, text]) => manifestOf(name, text).version?.match(/(?<=^v?)\d.*/) ?? [])
    .map(comparable);
}

async function isTaggedByWorkflow(repo: Repo): Promise<boolean> {
  return (await repo.files()).some(
    (path) =>
      path.startsWith(".github/workflows/") && MAKES_TAGS.test(readOrNote(repo, path, []) ?? ""),
  );
}
