import { groupBy } from "../domain/collections.js";
import type { Issue, Tracker } from "../tracker/tracker.js";
import { TrackerError } from "../tracker/errors.js";
import { Authors } from "./authors.js";
import { type FindingRecord, readRecord } from "./finding-record.js";
import {
  type Bookmark,
  type Listed,
  listFiltered,
  listNewest,
  listSince,
  listWhole,
} from "./listing.js";
import { findMarker, FORMAT_VERSION, type FoundMarker } from "./managed-body.js";
import { DASHBOARD_ID, LABEL, TITLE_PREFIX } from "./names.js";

export interface Tracked {
  issue: Issue;
  marker: FoundMarker;
  record: FindingRecord;
}

/** A busy bot may have opened most of a large repository's issues, and its labels always stick. */
const MOST_BOT_PAGES = 10;

/** The issues that carry a marker from a trusted author. */
export class Ledger {
  readonly tracker: Tracker;
  readonly authors: Authors;
  /** Owners that the server would not assign. */
  readonly unassignable = new Set<string>();
  readonly #entries = new Map<number, Tracked>();
  #groups: Map<string, Tracked[]> | undefined;
  #bookmark: Bookmark | undefined;

  constructor(tracker: Tracker) {
    this.tracker = tracker;
    this.authors = new Authors(tracker);
  }

  /** Finds all our issues the first time, and after that those opened since. */
  async catchUp(): Promise<void> {
    if (!this.#bookmark) return this.#load({ mayListMany: true });
    await this.#take(listSince(this.tracker, this.#bookmark, isMarked));
  }

  /** Finds the dashboard and the open issues: in one request where our label has stuck. */
  async loadOpen(): Promise<void> {
    for await (const page of this.tracker.listIssues({
      state: "open",
      order: "newest",
      label: LABEL,
    })) {
      await this.#admit(page.issues.filter(isMarked));
      if (page.isLast && this.dashboard()) return;
      break;
    }
    // The job that publishes shares this token's hourly limit, and may need all of it.
    await this.#load({ mayListMany: false });
  }

  async #load({ mayListMany }: { mayListMany: boolean }): Promise<void> {
    const { wanted, bookmark, rest } = await listNewest(this.tracker, isMarked);
    if (rest === "none" || (rest === "many" && (await this.#loadLikely()))) {
      await this.#admit(wanted);
      this.#bookmark = bookmark;
    } else if (rest === "few" || mayListMany) await this.#take(listWhole(this.tracker, isMarked));
  }

  /** Lists the issues with our label, then those by each account that files. False where that may have missed some. */
  async #loadLikely(): Promise<boolean> {
    const labelled = await listFiltered(this.tracker, { label: LABEL }, isMarked);
    if (!labelled) return false;
    await this.#admit(labelled);
    for (const author of await this.authors.filers()) {
      const mostPages = author.endsWith("[bot]") ? MOST_BOT_PAGES : Infinity;
      const theirs = await listFiltered(this.tracker, { author }, isMarked, mostPages);
      if (!theirs) return false;
      await this.#admit(theirs);
    }
    return this.dashboard() !== undefined || (await this.authors.own()) !== undefined;
  }

  async #take(listing: Promise<Listed>): Promise<void> {
    const { wanted, bookmark } = await listing;
    await this.#admit(wanted);
    this.#bookmark = bookmark;
  }

  async #admit(issues: Issue[]): Promise<void> {
    for (const issue of await this.authors.trusted(issues)) this.put(issue);
  }

  /** Records an issue as it now stands. Gives nothing for one whose marker has been removed. */
  put(issue: Issue): Tracked | undefined {
    const marker = findMarker(issue.body);
    if (marker && marker.version > FORMAT_VERSION) {
      throw new TrackerError(
        "refused",
        `Issue ${issue.number} is in format version ${marker.version}, and this harness-gc reads up to ${FORMAT_VERSION}.`,
        "Upgrade harness-gc.",
      );
    }
    this.#groups = undefined;
    const entry = marker && { issue, marker, record: readRecord(marker) };
    if (entry) this.#entries.set(issue.number, entry);
    else this.#entries.delete(issue.number);
    return entry;
  }

  /** The issue that stands for a fingerprint, or for the dashboard's id. */
  find(id: string): Tracked | undefined {
    return this.#grouped().get(id)?.[0];
  }

  dashboard(): Tracked | undefined {
    return this.find(DASHBOARD_ID);
  }

  all(): Tracked[] {
    return [...this.#entries.values()];
  }

  /** One issue for each finding. */
  findings(): Tracked[] {
    const firsts = [...this.#grouped().values()].flatMap((group) => group.slice(0, 1));
    return firsts.filter(({ marker }) => marker.kind === "finding");
  }

  openFindings(): Tracked[] {
    return this.findings().filter(({ issue }) => issue.isOpen);
  }

  /** Open issues that repeat another. */
  twins(): Tracked[] {
    const repeats = [...this.#grouped().values()].flatMap((group) => group.slice(1));
    return repeats.filter(({ issue }) => issue.isOpen);
  }

  #grouped(): Map<string, Tracked[]> {
    if (!this.#groups) {
      const entries = [...this.#entries.values()]
        .filter(({ record }) => record.closed !== "duplicate")
        .sort((a, b) => a.issue.number - b.issue.number);
      const groups = [...groupBy(entries, ({ marker }) => marker.id)];
      this.#groups = new Map(groups.map(([id, group]) => [id, inOrder(group)]));
    }
    return this.#groups;
  }
}

function isMarked({ body }: Issue): boolean {
  return findMarker(body) !== undefined;
}

/** Every run must pick the same issue from twins. A later one under a title of its own only holds a pasted marker. */
function inOrder(oldestFirst: Tracked[]): Tracked[] {
  const rank = ({ issue }: Tracked): number =>
    issue.isOpen ? 0 : issue.stateReason === "duplicate" ? 2 : 1;
  return oldestFirst
    .filter(({ issue }, index) => index === 0 || issue.title.startsWith(TITLE_PREFIX))
    .sort((a, b) => rank(a) - rank(b));
}
