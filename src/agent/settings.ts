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
