import { daysBetween } from "../../domain/dates.js";
import { newestCommits } from "../../repo/history/commits.js";
import { dateLines, type LinePart } from "../../repo/history/lines.js";
import type { Repo } from "../../repo/repo.js";
import type { CheckContext } from "../check.js";
import { readOrNote } from "../shared/coverage.js";
import { comparable, isPrerelease, type Release } from "./releases.js";

export const NO_DATE = "It has no date, so it may not be released yet.";
/** Nobody goes back to tag a release that is older than these. */
const RECENT = { releases: 5, days: 365 };
/** A project this small has no habit of tagging to go by, and little to catch up on. */
const YOUNG = { commits: 30, releases: 10 };
const DAYS_TO_RELEASE = 30;
const MANIFESTS = ["package.json", "pyproject.toml", "Cargo.toml", ".claude-plugin/plugin.json"];
const MAKES_TAGS = /\bgit tag (?!-l|--)|semantic-release|changesets\/action|release-please/;
/** A heading stays the same one when its date or its link changes. */
const VERSION: LinePart = {
  name: "version",
  of: (line) => /\d+(?:\.\d+)+/.exec(line)?.[0] ?? line,
};

/** A missing tag counts for a recent release of a project that is young, or tags the releases around it. */
export async function doubtAbout(
  context: CheckContext,
  release: Release,
  peers: readonly Release[],
  tagged: ReadonlyMap<string, Date | undefined>,
): Promise<string | undefined> {
  const { repo, now } = context;
  const newest = peers
    .filter((it) => !isPrerelease(it))
    .sort((a, b) => b.version.localeCompare(a.version, "en", { numeric: true }));
  const at = newest.indexOf(release);
  if (at === -1 || at >= RECENT.releases) return "It is an old release.";
  const isTagged = ({ version }: Release): boolean => tagged.has(comparable(version));
  const next = newest.slice(0, at).findLast(isTagged);
  const date = release.date ?? (next && tagged.get(comparable(next.version)));
  const hasFewCommits = (await newestCommits(context, YOUNG.commits)).length < YOUNG.commits;
  const isYoung = hasFewCommits && newest.length <= YOUNG.releases;
  if (!isYoung) {
    if (date && daysBetween(date, now) > RECENT.days) return "It is an old release.";
    // A few untagged releases after the last tag say nothing of the habit before them.
    const lastTagged = newest.findIndex(isTagged);
    const from = Math.max(at + 1, lastTagged < RECENT.releases ? lastTagged : 0);
    const earlier = newest.slice(from, from + RECENT.releases);
    if (earlier.filter(isTagged).length <= earlier.length / 2)
      return "The project did not tag most of the releases before it.";
  }
  if (at === 0 && date) return undefined;

  const oldest = newest.at(-1) ?? release;
  const written = await dateLines(context, [release, next ?? release, oldest], [], VERSION);
  const commit = written.get(release);
  // A young project's changelog may be written all at once, whenever its releases were made.
  if (next && written.get(next) === commit && !(hasFewCommits && written.get(oldest) === commit))
    return "It was written down together with a later release, so it may have no commit to tag.";
  if (next && (await isTaggedByWorkflow(repo)))
    return "A workflow makes the tags, so this release may have failed and been replaced by the next.";
  if (at > 0) return undefined;
  const age = commit ? daysBetween(commit.authored, now) : 0;
  if (age > RECENT.days && !isYoung) return "It is an old release.";
  const isInManifest = MANIFESTS.some((path) =>
    readOrNote(repo, path, [])?.includes(`"${release.version}"`),
  );
  const followsUntagged = newest[1] !== undefined && !isTagged(newest[1]);
  return age > DAYS_TO_RELEASE && (isInManifest || followsUntagged) ? undefined : NO_DATE;
}

/** Whether the newest commit wrote the release's heading, or dated it. */
export async function isJustWritten(context: CheckContext, release: Release): Promise<boolean> {
  const commit = (await dateLines(context, [release], [])).get(release);
  return commit?.landed.rank === 0;
}

async function isTaggedByWorkflow(repo: Repo): Promise<boolean> {
  return (await repo.files()).some(
    (path) =>
      path.startsWith(".github/workflows/") && MAKES_TAGS.test(readOrNote(repo, path, []) ?? ""),
  );
}
