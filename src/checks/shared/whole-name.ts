// Scripts with no capitals, such as Chinese, put no space around a name.
const LETTER = String.raw`[\p{LC}\p{M}\d_]`;
const ENDS_IN_LETTER = new RegExp(`${LETTER}$`, "u");
const STARTS_WITH_LETTER = new RegExp(`^${LETTER}`, "u");
const HYPHEN_BEFORE = new RegExp(`${LETTER}-$`, "u");
const HYPHEN_AFTER = new RegExp(`^-${LETTER}`, "u");
const SEGMENT = new RegExp(`^(?:${LETTER}|[{]|:\\w|<\\w)`, "u");
const SEGMENT_BEFORE = new RegExp(`(?:${LETTER}|/\\{[^/\\s]*\\}|/<[\\w:]+>)$`, "u");
/** What may stand before a whole route: a host, or a variable that holds one. */
const ORIGIN =
  /(?:\/\/[^\s/]+|(?<![\w/.:-])(?:[\w-]+(?:\.[\w-]+)+|localhost|[\w.-]*:\d+)|(?<!\/)\$\w+)$/;

/** Whether the name at `offset` is only part of a longer word, hyphenated name or path. */
export function isPartOfLonger(bytes: Buffer, offset: number, name: string): boolean {
  const isPath = name.includes("/");
  const end = offset + Buffer.byteLength(name);
  const before = bytes.toString("utf8", Math.max(0, offset - (isPath ? 200 : 8)), offset);
  const after = bytes.toString("utf8", end, end + 8);
  return (
    (STARTS_WITH_LETTER.test(name) && ENDS_IN_LETTER.test(before)) ||
    (ENDS_IN_LETTER.test(name) && STARTS_WITH_LETTER.test(after)) ||
    (/[/-]/.test(name) && (HYPHEN_BEFORE.test(before) || HYPHEN_AFTER.test(after))) ||
    (isPath && (followsSegment(name, before) || precedesSegment(name, after)))
  );
}

/** /orders is not named by /v2/orders, but is by https://example.com/orders. */
function followsSegment(name: string, before: string): boolean {
  if (!name.startsWith("/") && !before.endsWith("/")) return false;
  const lead = name.startsWith("/") ? before : before.slice(0, -1);
  return SEGMENT_BEFORE.test(lead) && !ORIGIN.test(lead);
}

/** /users is not named by /users/:id or /users.csv. A module's path may leave out its extension. */
function precedesSegment(name: string, after: string): boolean {
  if (name.endsWith("/")) return SEGMENT.test(after);
  if (after.startsWith("/")) return SEGMENT.test(after.slice(1));
  return name.startsWith("/") && /^\.\w/.test(after);
}
