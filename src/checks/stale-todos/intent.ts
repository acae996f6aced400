import { groupBy, memoize } from "../../domain/collections.js";
import { isHistoricalDocument, isPage, isTemplate } from "../../repo/document-kinds.js";
import type { FileKinds } from "../../repo/file-kinds.js";
import { languageOf } from "../../repo/languages.js";
import { MARKER, type Surroundings } from "./markers.js";

/** It names an issue, a version or an event that it waits for. */
const WAITS =
  /#\d|https?:|\b[A-Z]{2,}-\d|\bv?\d+\.[\dx]|\bv\d|\b(?:when|once|until|after|next major|upstream)\b/;
/** It asks, wishes or explains. */
const MUSES =
  /^(?:HACK|XXX)|\?|\b(?:maybe|perhaps|might|could|consider|ideally|probably|eventually|would be)\b/i;
const FOR_THE_READER =
  /\b(?:your?|here|replace (?:this|with)|fill in)\b|^\w+ ?\((?:dev(?:eloper)?|user|reader)s?\)/i;
/** Code that a generator copies into its user's project, for them to complete. */
const STUB = /\.stub$/;
const STARTERS =
  /(?:^|\/)(?:[\w-]+-)?(?:skeleton|scaffold)\/|(?:^|\/)templates\/(?:.*\/)?[^/]*[-_]template\.\w+$/;
/** HACK and XXX also mark explanations, so they are tasks only where they ask for a change. */
const ASKS_FOR_CHANGE =
  /\b(?:TODO|FIXME|should(?! (?:never|not)\b)|ought to|for now|temporar(?:y|ily)|until|not (?:yet )?implemented|get rid of|clean (?:this |it )?up|refactor|revisit|(?:remove|delete|drop|fix|replace|revert) (?:this|it|me|when|once|after)|be (?:removed|deleted|dropped|fixed|replaced))\b/i;
/** After HACK, such words say what the code below does. */
const ORDER =
  /^XXX.*(?:\b(?:should|could|needs? to|long term)\b|\?(?:\s|$))|^XXX(?:\([^)]*\))?\W*(?:add|check|delete|deprecate|document|drop|fix|handle|implement|make|merge|move|need|remove|rename|replace|support|test|use)\b/i;
const ENDS_MID_SENTENCE =
  /(?:[,(]|\b(?:an?|the|and|or|but|to|of|in|on|for|with|from|by|as|that|which|if|when|because|is|are|be|we))$/;
const GOES_ON =
  /^(?:\(note\b|https?:|(?:and|but|or|so|because|which|however|otherwise|instead|see(?! (?:if|whether|about|how|why|what)\b)|i\.e|e\.g)\b)/i;

/** Whether a TODO stands on purpose, and so is less likely to be a forgotten task. */
export function isDeliberate(todo: string): boolean {
  return WAITS.test(todo) || MUSES.test(todo);
}

/** Why a real marker may be no task for this repository's maintainers. */
export function whyNoTask(
  path: string,
  todo: string,
  { note, above }: Surroundings,
  kinds: FileKinds,
): string | undefined {
  if (isPage(path) && isHistoricalDocument(path)) return "The document is a record of its own day.";
  if (above && continues(todo, above)) return "It continues the note on the line above.";
  if (/^(?:HACK|XXX)/.test(todo) && !ASKS_FOR_CHANGE.test(note) && !ORDER.test(note))
    return "It explains or warns, and names no task.";
  const isSample =
    isTemplate(path) || path.endsWith(".gitignore") || kinds.isAny(path, ["example"]);
  const isForm = isPage(path) && isTemplate(path) && /^\w+\W*$/.test(todo);
  const isSetting = /\.(?:ya?ml|toml|ini|conf|env|properties|tfvars)$/.test(path);
  const isStarter = STUB.test(path) || (languageOf(path) !== undefined && STARTERS.test(path));
  return isForm || isStarter || (isSample && (isSetting || FOR_THE_READER.test(todo)))
    ? "It is in a template or an example, and speaks to whoever uses that."
    : undefined;
}

const PAGES_OF_ONE_FORM = 4;

/** Tells why a TODO that many pages share word for word is no task. */
export function formSign(
  todos: readonly { path: string; text: string }[],
): (path: string, todo: string) => string | undefined {
  const byText = groupBy(
    todos.filter(({ path }) => isPage(path)),
    ({ text }) => text,
  );
  const pagesWith = memoize(
    (todo: string) => new Set(byText.get(todo)?.map(({ path }) => path)).size,
  );
  return (path, todo) =>
    isPage(path) && pagesWith(todo) >= PAGES_OF_ONE_FORM
      ? "Many pages have the same words, so it may be a form's unfilled field."
      : undefined;
}

/** Some repeat the marker on each line of one note. A list of tasks looks the same, but for its wording. */
function continues(todo: string, above: string): boolean {
  const label = /^[A-Z]+(?:\([^)]*\))?:?/.exec(todo)?.[0] ?? "";
  const first = above.slice(MARKER.exec(above)?.index ?? above.length);
  if (!first.startsWith(label)) return false;
  const [before, after] = [first.slice(label.length), todo.slice(label.length)];
  const isIndented = after.search(/\S/) > before.search(/\S/) + 1;
  const isWrapped = /^\s*[A-Z].{55,}[^.!?)]$/.test(before) && /^\s*[a-z]/.test(after);
  return isIndented || isWrapped || ENDS_MID_SENTENCE.test(before) || GOES_ON.test(after.trim());
}
