export interface Piece {
  text: string;
  offset: number;
}

export interface Inline {
  /** The paragraph at its own length, with code spans and comments blanked out. */
  prose: string;
  spans: (Piece & { isLinkText?: boolean })[];
  links: Piece[];
}

/** Stands in for each character of a code span. */
export const BLANK = "\uE000";

export function readInline(text: string): Inline {
  if (!/[`[<]/.test(text)) return { prose: text, spans: [], links: [] };
  const { prose, spans } = blankCode(text);
  const { links, labels } = findLinks(prose);
  // Code in the text of a link to another site names something of that site's.
  if (!labels) return { prose, links, spans };
  const own = spans.filter(({ offset }) => labels[offset] !== OUTWARD);
  return {
    prose,
    links,
    spans: own.map((span) => ({ ...span, isLinkText: labels[span.offset] === INWARD })),
  };
}

export function blankCode(text: string): Pick<Inline, "prose" | "spans"> {
  const spans: Piece[] = [];
  const unclosed = new Set<string>();
  const openers = /\\[\\`]|`+|<!--/g;
  let [prose, done] = ["", 0];
  for (let match = openers.exec(text); match; match = openers.exec(text)) {
    const [opener] = match;
    if (opener[0] === "\\" || unclosed.has(opener)) continue;
    const start = openers.lastIndex;
    const isComment = opener === "<!--";
    const close = isComment ? text.indexOf("-->", start) : closingRun(text, start, opener.length);
    if (close === -1) {
      unclosed.add(opener);
      continue;
    }
    if (!isComment) spans.push({ text: text.slice(start, close), offset: start });
    const end = close + (isComment ? 3 : opener.length);
    prose += text.slice(done, match.index) + (isComment ? " " : BLANK).repeat(end - match.index);
    done = openers.lastIndex = end;
  }
  return { prose: prose + text.slice(done), spans };
}

function closingRun(text: string, from: number, length: number): number {
  for (let start = text.indexOf("`", from); start !== -1;) {
    let end = start;
    while (text[end] === "`") end++;
    if (end - start === length) return start;
    start = text.indexOf("`", end);
  }
  return -1;
}

const DESTINATION =
  /\(\s{0,9}(?:<([^<>\n]{1,500})>|((?:[^\s()]|\([^\s()]{0,99}\)){1,500}))(?:\s{1,9}(?:"[^"]{0,300}"|'[^']{0,300}'))?\s{0,9}\)/dy;
const DEFINITION = /^\[(?!\^)[^\]\n]{1,300}\]:[ \t]*(?:<([^<>\n]+)>|(\S+))(?:[ \t]+["'(].*)?$/dgm;
const ATTRIBUTE =
  /<(?:(?:a|img|source|video)\s(?:[^<>]{0,500}\s)?(?:href|src|srcset(?==["'][^\s,"']+["']))|\w*(?:Card|Link|Button)\s(?:[^<>]{0,500}\s)?(?:href|to))=(?:"([^"\n]+)"|'([^'\n]+)')/dg;
/** Hugo's way to link to a page. */
const SHORTCODE = /\]\(\{\{[<%] *(?:rel)?ref "([^"\n]+)"/dg;
/** The buttons and cards of a VitePress or Starlight front page. */
export const FRONT_LINK = /(?<=^[ -]+link: *["']?)(?:\.{0,2}\/|https:)[^\s"']+/gm;
const BRACKET = /\\.|[[\]]/g;
const LONGEST_LABEL = 300;
const [INWARD, OUTWARD] = [1, 2];

/** `labels` says of each character whether it is in the text of a link, and where that leads. */
function findLinks(prose: string): { links: Piece[]; labels?: Uint8Array } {
  const links: Piece[] = [];
  let labels: Uint8Array | undefined;
  const add = (match: RegExpMatchArray): void => {
    const group = match[1] === undefined ? 2 : 1;
    links.push({ text: match[group] ?? "", offset: match.indices?.[group]?.[0] ?? 0 });
  };
  const opened: number[] = [];
  for (let found = BRACKET.exec(prose); found; found = BRACKET.exec(prose)) {
    const { 0: mark, index } = found;
    if (mark === "[") opened.push(index);
    const start = mark === "]" ? opened.pop() : undefined;
    if (start === undefined) continue;
    DESTINATION.lastIndex = index + 1;
    const match = DESTINATION.exec(prose);
    if (match) add(match);
    if (match || prose[index + 1] === "[") {
      const leads = match?.[0].includes("://") === false ? INWARD : OUTWARD;
      labels ??= new Uint8Array(prose.length);
      labels.fill(leads, Math.max(start, index - LONGEST_LABEL), index);
    }
  }
  if (prose.includes("]:")) for (const match of prose.matchAll(DEFINITION)) add(match);
  if (prose.includes("<")) for (const match of prose.matchAll(ATTRIBUTE)) add(match);
  if (prose.includes("]({{")) for (const match of prose.matchAll(SHORTCODE)) add(match);
  return { links, labels };
}
