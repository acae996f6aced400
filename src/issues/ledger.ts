import { groupBy } from "../domain/collections.js";
import type { GitHub } from "../tracker/client.js";
import { TrackerError } from "../tracker/errors.js";
import { type Issue, listIssues } from "../tracker/github/issues.js";
import { Authors } from "./authors.js";
import { type FindingRecord, readRecord } from "./finding-record.js";
import { type Bookmark, listSince } from "./listing.js";
import { findMarker, FORMAT_VERSION, type FoundMarker } from "./managed-body.js";
import { DASHBOARD_ID, LABEL, TITLE_PREFIX } from "./names.js";

export interface Tracked {
  issue: Issue;
  marker: FoundMarker;
  record: FindingRecord;
}

/** The issues that carry a marker from a trusted author. */
export class Ledger {
  readonly github: GitHub;
  readonly authors: Authors;
  readonly #entries = new Map<number, Tracked>();
  #groups: Map<string, Tracked[]> | undefined;
  #bookmark: Bookmark | undefined;

  constructor(github: GitHub) {
    this.github = github;
    this.authors = new Authors(github);
  }

  /** Lists every issue the first time, and after that those opened since. */
  async catchUp(): Promise<void> {
    const { wanted, bookmark } = await listSince(this.github, this.#bookmark, isMarked);
    await this.#admit(wanted);
    this.#bookmark = bookmark;
  }

  /** Finds the dashboard and the open issues: in one request where our label has stuck. */
  async loadOpen(): Promise<void> {
    for await (const page of listIssues(this.github, { state: "open", labels: LABEL })) {
      await this.#admit(page.issues.filter(isMarked));
      if (page.isLast && this.dashboard()) return;
      break;
    }
    await this.catchUp();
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
