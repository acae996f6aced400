import { groupBy, unique } from "../../../domain/collections.js";
import { readableText } from "../../../domain/text.js";
import { remembered } from "../../../repo/history/cache.js";
import { textsAt } from "../../../repo/history/contents.js";
import { UNCOMMITTED } from "../../../repo/history/context.js";
import type { Change } from "../../../repo/history/log.js";
import {
  askOf,
  heldSince,
  type Question,
  versionName,
  versionsOf,
} from "../../../repo/history/versions.js";
import type { DocHistory } from "../doc-history.js";
import { type Heading, type Outline, outlineOf } from "../read/anchors.js";
import { letters } from "../site/slugs.js";

export interface SoughtAnchor {
  page: string;
  /** Tells it from every other anchor and way of making anchors. */
  key: string;
  now: Outline;
  /** The index of the heading that gives it, -1 for an id that is set by hand, or undefined. */
  findIn: (outline: Outline) => number | undefined;
}

export interface LostHeading {
  commit: string;
  /** Absent for an id that was set by hand. */
  title?: string;
  /** The title that the same section got. */
  renamedTo?: string;
  /** The commit gave the page something that a generator expands, which may hold the heading. */
  mayBeIncluded: boolean;
}

const parse = (bytes: Buffer, path: string): Outline => outlineOf(readableText(bytes), path);

/** The change that took each anchor from its page. One that it never had is left out. */
export async function lostHeadings(
  sought: readonly SoughtAnchor[],
  past: DocHistory,
): Promise<Map<SoughtAnchor, LostHeading>> {
  const found = await past.ask("Removed headings", async () => {
    const histories = await versionsOf(past, unique(sought.map(({ page }) => page)));
    const versions = ({ page }: SoughtAnchor): Change[] => histories.get(page) ?? [];
    const asked = groupBy(
      sought.filter((one) => versions(one).length > 0),
      (one) => `${versionName(versions(one)[0] as Change)} ${one.key}`,
    );
    const answers = await remembered(past, { name: "headings" }, [...asked.keys()], (open) =>
      search(
        open
          .map((id) => ({ id, anchor: asked.get(id)?.[0] as SoughtAnchor }))
          .map((one) => ({ ...one, versions: versions(one.anchor) })),
        past,
      ),
    );
    const texts = await textsAt(
      past,
      [...answers].flatMap(([id, answer]) =>
        asked.has(id) && answer === UNCOMMITTED ? id.slice(0, id.lastIndexOf(" ")) : [],
      ),
    );
    return [...asked].flatMap(([id, group]) =>
      group.flatMap((one) => {
        const answer = answers.get(id);
        const old =
          answer === UNCOMMITTED &&
          outlineOf(texts.get(versionName(versions(one)[0] as Change)) ?? "", one.page);
        const lost = old ? compare(one, UNCOMMITTED, old, one.now) : answer;
        return lost && lost !== UNCOMMITTED ? [[one, lost] as const] : [];
      }),
    );
  });
  return new Map(found);
}

interface Search {
  id: string;
  anchor: SoughtAnchor;
  versions: readonly Change[];
}

type Answer = LostHeading | typeof UNCOMMITTED | null;

/** Old versions are sampled, ever more thinly, for one that has the anchor. The commit that lost it is then found by bisection. */
async function search(searches: readonly Search[], past: DocHistory): Promise<[string, Answer][]> {
  const has = ({ anchor }: Search, outline: Outline | undefined): boolean =>
    outline !== undefined && anchor.findIn(outline) !== undefined;
  const probes = searches.flatMap((one) =>
    sample(one.versions.filter(({ commit }) => commit.isMainline)).map((version) => ({
      one,
      version,
      question: { versions: [], holds: (outline: Outline | undefined) => has(one, outline) },
    })),
  );
  const holding = await askOf(past, probes, parse);
  const hits = groupBy(
    probes.filter(({ question }) => holding.has(question)),
    ({ one }) => one,
  );
  const questions = new Map<Search, Question<Outline>>();
  for (const [one, [newest]] of hits) {
    const later = one.versions.filter(
      ({ commit }) => commit.rank < (newest?.version.commit.rank ?? 0),
    );
    questions.set(one, { versions: later, holds: (outline) => !has(one, outline) });
  }
  const since = await heldSince(past, [...questions.values()], parse);
  const changes = searches.map((one) => {
    const change = since.get(questions.get(one) as Question<Outline>);
    const older = change && one.versions.find(({ commit }) => commit.rank > change.commit.rank);
    return { one, change, before: `${change?.commit.hash}^:${older?.path}` };
  });
  const texts = await textsAt(
    past,
    changes.flatMap(({ change, before }) => (change ? [before, versionName(change)] : [])),
  );
  return changes.map(({ one, change, before }) => {
    if (!change) return [one.id, questions.has(one) ? UNCOMMITTED : null];
    const [old, next] = [before, versionName(change)].map((name) =>
      outlineOf(texts.get(name) ?? "", change.path),
    );
    return [one.id, compare(one.anchor, change.commit.hash, old as Outline, next as Outline)];
  });
}

function sample<T>(versions: readonly T[]): T[] {
  let next = 0;
  return versions.filter((_, age) => {
    if (age < next && age < versions.length - 1) return false;
    next = age + 1 + Math.floor(age / 3);
    return true;
  });
}

function compare(
  { findIn }: SoughtAnchor,
  commit: string,
  old: Outline,
  next: Outline,
): LostHeading {
  const at = findIn(old) ?? -1;
  const mayBeIncluded = next.additions.some((addition) => !old.additions.includes(addition));
  return {
    commit,
    title: old.headings[at]?.title,
    renamedTo: successor(at, old.headings, next.headings)?.title,
    mayBeIncluded,
  };
}

/** The one new heading that starts the same section, differs only in its number, or has the same neighbours and most of the words. */
function successor(
  at: number,
  old: readonly Heading[],
  next: readonly Heading[],
): Heading | undefined {
  const lost = old[at];
  if (!lost) return undefined;
  const added = next.filter(({ title }) => !old.some((one) => one.title === title));
  const unnumbered = (title: string): string => letters(title).replace(/^\d+/, "");
  const words = (title: string): string[] =>
    title
      .toLowerCase()
      .match(/[\p{L}\p{N}]{3,}/gu)
      ?.map((word) => word.slice(0, 4)) ?? [];
  const isAlike = (one: Heading): boolean =>
    words(lost.title).filter((word) => words(one.title).includes(word)).length * 2 >
    words(lost.title).length;
  const isInPlace = (one: Heading): boolean =>
    [-1, 1].every((step) => old[at + step]?.title === next[next.indexOf(one) + step]?.title);
  const tests = [
    (one: Heading) => unnumbered(one.title) === unnumbered(lost.title),
    (one: Heading) =>
      Boolean(lost.lead) &&
      one.lead === lost.lead &&
      (isInPlace(one) || (lost.lead?.length ?? 0) > 20),
    (one: Heading) => isInPlace(one) && isAlike(one),
  ];
  const [found, another] =
    tests.map((test) => added.filter(test)).find((all) => all.length > 0) ?? [];
  return another ? undefined : found;
}
