import { once } from "../../../domain/collections.js";
import type { Claim, Setting } from "../claim.js";
import { KINDS } from "../claims/table.js";
import type { Document } from "../documents.js";
import { frontMatterOf } from "./blocks.js";
import { Collector, type Placed } from "./collector.js";
import { readDocComments } from "./doc-comments.js";
import { ignoredLines } from "./ignore.js";
import { readMarkdown } from "./markdown.js";
import { readRst } from "./rst.js";

/** Everything that a document names, less what its ignore comments cover. `settings` has one entry for each. */
export function readMentions(
  document: Document,
  text: string,
): { mentions: Placed[]; settings: Setting[] } {
  const collector = new Collector(document, KINDS);
  if (document.format === "markdown") readMarkdown(collector, text);
  else if (document.format === "rst") readRst(collector, text);
  else readDocComments(collector, text, document.format);
  const { mentions, settings } = collector;
  if (mentions.length === 0) return { mentions, settings };
  const isIgnored = ignoredLines(text);
  const isKept = (_: unknown, index: number): boolean => !isIgnored(mentions[index]?.line ?? 0);
  return { mentions: mentions.filter(isKept), settings: settings.filter(isKept) };
}

const NO_SETTING: Setting = { prose: "", offset: 0, headings: [] };

/** Settings are too large to cache and seldom needed, so they are read from `text` on demand. */
export function claimsOf(
  document: Document,
  mentions: readonly Placed[],
  text: () => string,
): (Claim & Placed)[] {
  const settings = once(() => readMentions(document, text()).settings);
  return mentions.map((mention, index) => ({
    ...mention,
    document,
    setting: () => settings()[index] ?? NO_SETTING,
  }));
}

const DECIDED =
  /^(?:#+ Status\n+|[-* ]{0,4}Status[*:]{1,3} *)["*]{0,2}(accepted|proposed|superseded|rejected|implemented|approved)\b/im;

/** Whether a page's own opening shows that it is a decision record or a post, wherever it is kept. */
export function readsAsRecord(text: string): boolean {
  const front = frontMatterOf(text);
  const isPost =
    /^layout: *post\b/m.test(front) ||
    (/^date:/m.test(front) && (/^authors?:/m.test(front) || !/^title:/m.test(front)));
  return isPost || DECIDED.test(text.slice(0, 1000));
}
