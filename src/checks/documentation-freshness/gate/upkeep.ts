import { memoize, once } from "../../../domain/collections.js";
import { isPage } from "../../../repo/document-kinds.js";
import type { Change, Log, LogCommit } from "../../../repo/history/log.js";
import type { Tree } from "../tree.js";

const DAY = 86_400_000;
const KEPT_UP = { days: 3, span: 14 };
/** A commit that changes more pages than this is a sweep, and shows no care for any one of them. */
const SWEEP = 20;
/** Until the project has been worked on for this many more days, nobody has had the chance to keep a page up. */
const YOUNG_DAYS = 10;
const CROWD = { pages: 6, share: 0.7 };

/** What history shows of how documents are looked after. */
export class Upkeep {
  constructor(
    readonly log: Log,
    readonly tree: Tree,
  ) {}

  /** It was edited on several days, over weeks. `changes` are the file's. */
  isKeptUp(changes: readonly Change[]): boolean {
    const edits = changes.filter(
      ({ commit, status }, at) =>
        (status === "modified" && !commit.isMerge && !this.#isSweep(commit)) ||
        at === changes.length - 1,
    );
    const days = [...new Set(edits.map(({ commit }) => dayOf(commit)))];
    return days.length >= KEPT_UP.days && Math.max(...days) - Math.min(...days) >= KEPT_UP.span;
  }

  isYoung(changes: readonly Change[]): boolean {
    const born = changes.at(-1)?.commit;
    return !born || this.#workingDays().filter((day) => day > dayOf(born)).length < YOUNG_DAYS;
  }

  /** Notes pile up one commit at a time, and are then left alone. The pages of a manual are edited, or arrive together. */
  readonly isCrowd = memoize((folder: string): boolean => {
    const histories = this.tree
      .filesIn(folder)
      .filter(isPage)
      .map((page) => this.log.changesTo(page));
    const notes = histories.filter((changes) => !this.isKeptUp(changes));
    const births = new Set(notes.map((changes) => changes.at(-1)?.commit.landed));
    return births.size >= CROWD.pages && notes.length >= histories.length * CROWD.share;
  });

  readonly #isSweep = memoize((commit: LogCommit) => commit.paths.filter(isPage).length > SWEEP);

  readonly #workingDays = once(() => [...new Set(this.log.commits.map(dayOf))]);
}

function dayOf({ authored }: LogCommit): number {
  return Math.floor(authored.getTime() / DAY);
}
