/** What may be spent. Tokens are all those sent and received, cached or not. */
export interface Caps {
  turns: number;
  tokens: number;
  ms: number;
}

export interface AgentSettings {
  model: string;
  perRule: Caps;
  perRun: Caps;
}

export const DEFAULT_SETTINGS: AgentSettings = {
  model: "claude-sonnet-5-6",
  perRule: { turns: 30, tokens: 1_500_000, ms: 10 * 60_000 },
  perRun: { turns: 200, tokens: 6_000_000, ms: 45 * 60_000 },
};

/** How much one review is given to read. */
export interface ReviewSize {
  files: number;
  characters: number;
}

// About 80,000 tokens, which leaves half of a model's context for the code.
export const REVIEW_SIZE: ReviewSize = { files: 40, characters: 300_000 };

/** A smaller review, where the caps are below the defaults. */
export function reviewSizeFor({ turns, tokens }: Caps): ReviewSize {
  const { perRule } = DEFAULT_SETTINGS;
  const share = Math.min(1, turns / perRule.turns, tokens / perRule.tokens);
  return {
    files: Math.ceil(REVIEW_SIZE.files * share),
    characters: REVIEW_SIZE.characters * share,
  };
}
