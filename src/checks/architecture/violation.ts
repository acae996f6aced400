/** One place where the code breaks the contract. */
export interface Violation {
  /** The id of the rule, or its kind. What the components alone forbid has a fixed name, such as `requires`. */
  rule: string;
  kind: string;
  path: string;
  line?: number;
  /** What it is about, with no line number: with `rule` and `path`, its identity in the baseline. */
  subject: string;
  /** How much it counts in the baseline, where that is not one: the lines of a long file. */
  weight?: number;
  /** The components of the cycle of which this is one step. A step is known by its subject alone. */
  cycle?: string[];
  message: string;
  remedy: string;
  evidence?: string;
  rationale?: string;
}

/** A violation before the rule that it breaks is written into it. */
export type Breach = Omit<Violation, "rule" | "kind" | "rationale">;
