import { groupBy } from "../domain/collections.js";
import { bySeverity, type Severity } from "../domain/finding.js";

export interface Limits {
  /** New issues in one run. */
  maxIssues: number;
  /** Open issues at any time, the dashboard aside. */
  maxOpen: number;
}

/** An issue that is to be opened or reopened. */
export interface Candidate {
  rule: string;
  severity: Severity;
  /** A person ticked it on the dashboard. */
  isRequested: boolean;
  /** It takes over from an open issue of another grouping. With `slot`, it also takes that issue's slot. */
  replaces?: "findings" | "slot";
  /** It appeared after its rule's first run, or has had an issue. */
  isNew: boolean;
  reopens: boolean;
}

export interface QueueState extends Limits {
  /** The enabled rules that HARNESS.md declares. */
  declared: string[];
  /** The rule of each open issue. */
  open: string[];
  /** By rule, the number of its newest issue. */
  newestIssue: ReadonlyMap<string, number>;
}

/** Puts the candidates in the order of filing, each with the reason why it waits, if it must. */
export function queued<T extends Candidate>(
  candidates: T[],
  state: QueueState,
): { candidate: T; waits?: string }[] {
  const slots = new Slots(state);
  const isUrgent = ({ severity, isRequested }: T): boolean =>
    severity === "critical" || isRequested;
  const ordered = candidates.toSorted(
    (a, b) => Number(b.isNew) - Number(a.isNew) || bySeverity(a, b),
  );
  const decided: { candidate: T; waits?: string }[] = [];
  const decide = (candidate: T): void => {
    const waits = isUrgent(candidate) ? undefined : slots.obstacle(candidate);
    if (!waits) slots.take(candidate);
    decided.push({ candidate, waits });
  };
  ordered.filter(isUrgent).forEach(decide);
  const others = ordered.filter((candidate) => !isUrgent(candidate));
  others.filter(({ replaces }) => replaces).forEach(decide);

  // In each round, every rule gets one turn.
  const byRule = [
    ...groupBy(
      others.filter(({ replaces }) => !replaces),
      ({ rule }) => rule,
    ).values(),
  ];
  const newest = ({ rule }: T): number => state.newestIssue.get(rule) ?? 0;
  for (let round = 0; byRule.some(({ length }) => length > round); round++) {
    byRule
      .flatMap((own) => own.slice(round, round + 1))
      .sort(
        (a, b) =>
          Number(b.isNew) - Number(a.isNew) ||
          slots.heldBy(a.rule) - slots.heldBy(b.rule) ||
          newest(a) - newest(b) ||
          bySeverity(a, b),
      )
      .forEach(decide);
  }
  return decided;
}

class Slots {
  readonly #state: QueueState;
  readonly #held: Map<string, number>;
  #open: number;
  #created = 0;

  constructor(state: QueueState) {
    this.#state = state;
    this.#held = new Map(
      [...groupBy(state.open, (rule) => rule)].map(([rule, { length }]) => [rule, length]),
    );
    this.#open = state.open.length;
  }

  heldBy(rule: string): number {
    return this.#held.get(rule) ?? 0;
  }

  take({ rule, reopens }: Candidate): void {
    this.#held.set(rule, this.heldBy(rule) + 1);
    this.#open++;
    if (!reopens) this.#created++;
  }

  obstacle({ rule, reopens, replaces }: Candidate): string | undefined {
    const { maxIssues } = this.#state;
    const isRunFull = !reopens && this.#created >= maxIssues;
    const noRoom = replaces === "slot" ? undefined : this.#noRoom(rule);
    return (
      noRoom ?? (isRunFull ? `The limit of ${maxIssues} new issues a run is reached.` : undefined)
    );
  }

  #noRoom(rule: string): string | undefined {
    const { maxOpen, declared } = this.#state;
    if (this.#open >= maxOpen) return `The limit of ${maxOpen} open issues is reached.`;
    if (declared.length < 2 || this.heldBy(rule) === 0) return undefined;
    if (this.heldBy(rule) >= Math.floor(maxOpen / 2))
      return `Its rule has half of the ${maxOpen} open issues.`;
    // Otherwise two rules with a backlog would keep out every other.
    const idle = declared.filter((other) => this.heldBy(other) === 0).length;
    const isReserved = maxOpen - this.#open <= Math.min(idle, Math.floor(maxOpen / 10));
    return isReserved ? "The last open slots are kept for rules that have no issue." : undefined;
  }
}
