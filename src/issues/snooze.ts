import { DAY_MS, isoDay } from "../domain/dates.js";
import { withheldFingerprint } from "../domain/secret-places.js";
import type { Ledger, Tracked } from "./ledger.js";

const COMMAND = /^\/snooze[ \t]+(\d{1,4})[ \t]?(d|days?|w|weeks?)\b/im;

export interface Snooze {
  /** When the comment was written. */
  at: string;
  /** The day on which it ends. */
  until: string;
}

/** Reads the `/snooze 30d` comments of collaborators. On each issue the last one counts. */
export class Snoozes {
  readonly #ledger: Ledger;
  readonly #today: string;
  readonly #read = new Map<number, Snooze | undefined>();

  constructor(ledger: Ledger, now: string) {
    this.#ledger = ledger;
    this.#today = isoDay(new Date(now));
  }

  /** The snooze that holds an issue today. A person ends one early by reopening the issue. */
  async holding({ issue, marker, record }: Tracked): Promise<Snooze | undefined> {
    if (issue.comments === 0 || marker.id === withheldFingerprint(record.rule)) return undefined;
    if (!this.#read.has(issue.number)) this.#read.set(issue.number, await this.#last(issue.number));
    const snooze = this.#read.get(issue.number);
    if (!snooze || snooze.until <= this.#today) return undefined;
    const isEnded = snooze.at === record.snoozedAt && (issue.isOpen || !record.snoozed);
    return isEnded ? undefined : snooze;
  }

  async #last(number: number): Promise<Snooze | undefined> {
    const { tracker, authors } = this.#ledger;
    for (const comment of (await tracker.listComments(number)).toReversed()) {
      const [, amount, unit = ""] = COMMAND.exec(comment.body.replace(/^```[^]*?^```/gm, "")) ?? [];
      const written = Date.parse(comment.createdAt ?? "");
      if (!amount || Number.isNaN(written) || !(await authors.mayTriage(comment))) continue;
      const days = Number(amount) * (/^w/i.test(unit) ? 7 : 1);
      return {
        at: new Date(written).toISOString(),
        until: isoDay(new Date(written + days * DAY_MS)),
      };
    }
    return undefined;
  }
}
