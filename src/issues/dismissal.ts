import type { Account } from "../tracker/tracker.js";
import type { Ledger, Tracked } from "./ledger.js";

// Some stale-bots run as ordinary users.
const BOT_NAME = /[-_](ro)?bot$|^stale-?bot/;
const DISMISSING_LABEL = /(?:^|\/)(?:won'?t[- ]?fix|duplicate)$/i;

/** Tells a person's "not planned" or "duplicate", which is final, from a bot's and from our own. */
export class Dismissals {
  /** Verdicts that cost requests, as `number closedAt`. The dashboard keeps them for the next run. */
  readonly confirmed: Set<string>;
  readonly #ledger: Ledger;

  constructor(ledger: Ledger, confirmed: readonly string[]) {
    this.#ledger = ledger;
    this.confirmed = new Set(confirmed);
  }

  async covers(tracked: Tracked): Promise<boolean> {
    const { issue, record } = tracked;
    const isSetAside = issue.stateReason
      ? ["not_planned", "duplicate"].includes(issue.stateReason)
      : !record.closed && issue.labels.some((label) => DISMISSING_LABEL.test(label));
    if (issue.isOpen || !isSetAside) return false;
    const key = `${issue.number} ${issue.closedAt}`;
    if (!issue.closedBy && this.confirmed.has(key)) return true;
    const isFinal = isPerson(await this.#ledger.tracker.findCloser(issue), tracked);
    if (isFinal && !issue.closedBy) this.confirmed.add(key);
    return isFinal;
  }
}

function isPerson(closer: Account | undefined, { issue, record }: Tracked): boolean {
  const isAllowed = record.closed === "allowed";
  if (!closer) return !isAllowed && !issue.labels.some((label) => /\bstale\b/i.test(label));
  if (closer.isBot || BOT_NAME.test(closer.login)) return false;
  return !isAllowed || closer.login !== (record.closedBy ?? issue.author?.login);
}
