import type { TokenUsage } from "../../domain/result.js";
import { count } from "../../domain/text.js";
import type { Caps } from "../settings.js";
import { AgentFailure } from "./failure.js";

// The share of the time after which the model is asked to conclude.
const CLOSING_TIME = 0.8;

/** What one rule, or a whole run, has spent against its caps. Time counts only while a rule is judged. */
export class Account {
  readonly spent: Caps = { turns: 0, tokens: 0, ms: 0 };
  readonly caps: Caps;
  readonly #scope: "rule" | "run";

  constructor(scope: "rule" | "run", caps: Caps) {
    this.#scope = scope;
    this.caps = caps;
  }

  left(what: keyof Caps): number {
    return this.caps[what] - this.spent[what];
  }

  spentOn(what: keyof Caps): AgentFailure {
    const { turns, tokens, ms } = this.caps;
    const [amount, flag] = {
      turns: [count(turns, "turn"), "turns"],
      tokens: [count(tokens, "token"), "tokens"],
      ms: [`time (${ms / 1000} s)`, "time"],
    }[what];
    return new AgentFailure(
      `The ${this.#scope}'s budget of ${amount} ran out before a verdict.`,
      `Raise --max-${this.#scope === "run" ? "run-" : ""}${flag}, or narrow the rule with Paths.`,
    );
  }
}

/** The budget of one conversation: its rule's account, and what is left of the run's. */
export class Budget {
  /** Aborted, with an `AgentFailure`, when the time is up. */
  readonly signal: AbortSignal;
  readonly #run: Account;
  readonly #accounts: Account[];
  readonly #timeLimit: Account;
  readonly #started = performance.now();
  readonly #timer: NodeJS.Timeout;

  constructor(perRule: Caps, run: Account) {
    const rule = new Account("rule", perRule);
    const clock = new AbortController();
    this.#run = run;
    this.#accounts = [rule, run];
    this.#timeLimit = run.left("ms") < rule.left("ms") ? run : rule;
    const ms = this.#timeLimit.left("ms");
    const expire = (): void => clock.abort(this.#timeLimit.spentOn("ms"));
    this.#timer = setTimeout(expire, Math.max(0, ms));
    if (ms <= 0) expire();
    this.signal = clock.signal;
  }

  /** Throws unless a request of about `tokens` can still be paid for. Gives the tokens left after it. */
  afford(tokens: number): number {
    this.signal.throwIfAborted();
    for (const account of this.#accounts) {
      if (account.left("turns") < 1) throw account.spentOn("turns");
      if (account.left("tokens") <= tokens) throw account.spentOn("tokens");
    }
    return Math.min(...this.#accounts.map((account) => account.left("tokens"))) - tokens;
  }

  /** Whether a request of about `tokens` may be the last that can be paid for. */
  isLastTurn(tokens: number): boolean {
    if (this.#elapsed() > CLOSING_TIME * this.#timeLimit.left("ms")) return true;
    return this.#accounts.some((a) => a.left("turns") <= 1 || a.left("tokens") < 2.5 * tokens);
  }

  charge(tokens: number): void {
    for (const { spent } of this.#accounts) {
      spent.turns += 1;
      spent.tokens += tokens;
    }
  }

  close(): void {
    clearTimeout(this.#timer);
    // A timer may fire a little early by this clock, and the run's time must still be spent.
    this.#run.spent.ms += this.signal.aborted ? this.#timeLimit.left("ms") : this.#elapsed();
  }

  #elapsed(): number {
    return performance.now() - this.#started;
  }
}

export function totalTokens(usage: TokenUsage): number {
  return usage.inputTokens + usage.outputTokens + usage.cacheReadTokens + usage.cacheWriteTokens;
}
