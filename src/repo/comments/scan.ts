/** One pattern of a grammar. With `lookbehind`, its first group is what must come before the token. */
export interface TokenRule {
  type: string;
  isComment: boolean;
  pattern: RegExp;
  lookbehind: boolean;
}

export interface Token {
  rule: TokenRule;
  start: number;
  end: number;
}

/**
 * Reads from left to right, and takes the token that starts first, or on a tie the earlier rule's.
 * Prism's own loop goes rule by rule, which is several times slower, and quadratic where strings hold `//`.
 */
export function scan(text: string, rules: readonly TokenRule[]): Token[] {
  const tokens: Token[] = [];
  let upcoming = rules.flatMap((rule) => nextToken(text, rule, 0) ?? []);
  while (upcoming.length > 0) {
    const first = upcoming.reduce((best, token) => (token.start < best.start ? token : best));
    tokens.push(first);
    upcoming = upcoming.flatMap((token) =>
      token.start >= first.end ? token : (nextToken(text, token.rule, first.end) ?? []),
    );
  }
  return tokens;
}

function nextToken(text: string, rule: TokenRule, from: number): Token | undefined {
  const { pattern, lookbehind } = rule;
  pattern.lastIndex = lookbehind ? Math.max(0, from - 1) : from;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const start = match.index + (lookbehind ? (match[1]?.length ?? 0) : 0);
    const end = match.index + match[0].length;
    if (start >= from && end > start) return { rule, start, end };
    pattern.lastIndex = match.index + 1;
  }
  return undefined;
}
