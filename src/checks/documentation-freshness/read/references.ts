import type { Document } from "../documents.js";
import type { PlacedMention, Reference } from "../reference.js";
import { frontMatterOf } from "./blocks.js";
import { docCommentMentions } from "./doc-comments.js";
import { ignoredLines } from "./ignore.js";
import { markdownMentions } from "./markdown.js";
import { rstMentions } from "./rst.js";

/** Everything that a document names, less what its ignore comments cover. */
export function referencesIn(document: Document, text: string): Reference[] {
  const mentions = mentionsIn(document, text);
  if (mentions.length === 0) return [];
  const isIgnored = ignoredLines(text);
  return mentions
    .filter(({ line }) => !isIgnored(line))
    .map((mention) => Object.assign(mention, { document }));
}

function mentionsIn(document: Document, text: string): PlacedMention[] {
  if (document.format === "markdown") return markdownMentions(text, document);
  if (document.format === "rst") return rstMentions(text);
  return docCommentMentions(text, document.format);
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
