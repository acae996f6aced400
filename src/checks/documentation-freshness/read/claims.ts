import { once } from "../../../domain/collections.js";
import type { Claim, Setting } from "../claim.js";
import { KINDS } from "../claims/table.js";
import type { ContentCache } from "../content-cache.js";
import type { Document } from "../documents.js";
import { frontMatterOf } from "./blocks.js";
import { readAsciidoc } from "./asciidoc.js";
import { Collector, type Placed, readersOf } from "./collector.js";
import { readDocComments } from "./doc-comments.js";
import { ignoredLines } from "./ignore.js";
import { readMarkdown } from "./markdown.js";
import { readRdoc } from "./rdoc.js";
import { readRst } from "./rst.js";

const readers = once(() => readersOf(KINDS));

/** Everything that a document names, less what its ignore comments cover. `settings` has one entry for each. */
export function readMentions(
  document: Document,
  text: string,
): { mentions: Placed[]; settings: Setting[] } {
  const collector = new Collector(document, readers());
  if (document.format === "markdown") readMarkdown(collector, text);
  else if (document.format === "rst") readRst(collector, text);
  else if (document.format === "asciidoc") readAsciidoc(collector, text);
  else if (document.format === "rdoc") readRdoc(collector, text);
  else readDocComments(collector, text, document.format);
  const { mentions, settings } = collector;
  if (mentions.length === 0) return { mentions, settings };
  const isIgnored = ignoredLines(text);
  const isKept = (_: unknown, index: number): boolean => !isIgnored(mentions[index]?.line ?? 0);
  return { mentions: mentions.filter(isKept), settings: settings.filter(isKept) };
}

const NO_SETTING: Setting = { prose: "", offset: 0, headings: [], leads: [] };

/** Settings are large and seldom needed, so each is cached only when it is asked for, and read again unless `settings` has it. */
export function claimsOf(
  document: Document,
  mentions: readonly Placed[],
  cache: Pick<ContentCache, "get">,
  settings?: Setting[],
): (Claim & Placed)[] {
  const settingAt = (index: number): Setting =>
    cache.get(
      `setting ${index}`,
      document.path,
      (text) => (settings ??= readMentions(document, text).settings)[index],
    ) ?? NO_SETTING;
  // A spread would give each claim a hidden class of its own, at several times the memory.
  return mentions.map((mention, index) =>
    Object.assign({ document, setting: () => settingAt(index) }, mention),
  );
}

const DECIDED =
  /^(?:#+ Status\n+|[-* ]{0,4}Status[*:]{1,3} *)["*]{0,2}(accepted|proposed|superseded|rejected|implemented|approved)\b/im;

/** Whether a page's own opening shows that it is a decision record or a post, wherever it is kept. */
export function readsAsRecord(text: string): boolean {
  const front = frontMatterOf(text);
  const isPost =
    /^layout: *post\b/m.test(front) ||
    (/^date:/m.test(front) && (/^authors?:/m.test(front) || !/^title:/m.test(front)));
  // Mintlify marks each entry of a changelog so.
  return (
    isPost || /^<Update label=/m.test(text.slice(0, 1000)) || DECIDED.test(text.slice(0, 1000))
  );
}
