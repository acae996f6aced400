import { isInstructions, isMigrationGuide } from "../../../repo/document-kinds.js";
import { isProse } from "../documents.js";
import { anyOf } from "../../../domain/text.js";
import type { Claim, Setting } from "../claim.js";

const PAST = anyOf(
  [
    /\b(removed|deleted|dropped|renamed|replace[sd]|supersede[sd]|retired|obsolete)\b/,
    /\b(formerly|(?<!the )former|previously|originally|historical\w*|no longer|no more|any ?more)\b/,
    /\b(?<!(is|are|be|been|being|,) )used to (be|have|live|hold|use|call)\b/,
    /\b((was|were|been|got|we) (moved|merged|split|called|named)|moved (from|to|into|out)|migrat\w+ (from|away))\b/,
    /\bthe (move|rename|renaming|split|removal) of\b/,
    /\b((the|an) old X|(lower|earlier) than|(earlier|previous) (versions?|releases?)|prior to|(before|until|since|as of) v?(ersion )?\d)\b/,
    /\b(is|are) (now )?gone\b|\b(mirrors|matches|follows|like|from) v\d+'s\b/,
    /\b(there is [*_]{0,2}no_{0,2}|(does|do) ?n[o']t exist|non-?existent X|(?<!\bbe )(ported|adapted|copied|pasted|borrowed|taken|extracted|derived|forked) from|not ported)\b/,
  ],
  "i",
);
/** Said as often of what is still there as of what is gone. */
const AGEING = /\b(legacy|deprecat\w+|(the|an) old|older|backwards?.compat\w+)\b/i;
/** The same words, said of what the program does to its data. */
const ROUTINE = anyOf(
  [
    /\b(is|are|gets?) (removed|deleted|dropped|renamed) (by|when|after|if|each|every|automatically)\b/,
    /\b(before|when|after|if|once)( [a-wyz]\w*){1,4} (is|are|gets?) (removed|deleted|dropped|renamed|replaced)\b/,
    /\b(replaces (every|each|any|all)|(database|db|schema|data|sql)[-_ ]migrations?|migrations(?!\/v\d))\b/,
  ],
  "gi",
);
/** A comment often explains the code by what stood there before. */
const PAST_IN_COMMENT = anyOf([
  /(X|\(\))('s)? (\w+ly |always |never |only |once )?(\w{2,}[^e\W]ed|did(n't)?|took|made|ran|kept|held|wrote|built|threw|sent|gave|got|left|lost)\b(?! (by|in|on|at|to|from|with|as|below|above|here)\b)/,
  /(?<!(is|are|be|been|being|,) )\bused to\b|\b(the|a|an|our) (old|legacy|previous|prior|original|earlier|pre-\w+)\b|\b[bB]efore (this|the \w+ (of|in))\b/,
  /\b(equivalent|port|counterpart|successor|replacement) (of|for|to) X|\b[lL]egacy (\w+ ){0,2}\(?X/,
]);
const PAST_HEADING = anyOf(
  [
    /\b(change ?log|release notes|what's (new|changed)|migrat\w+|upgrad\w+|breaking|removed|roadmap)\b/,
    // "Chat history" is a feature.
    /(^[^a-z]*|\b(version|release|revision|change|update|project|development|document|design|implementation|brief|short|some|of|and) |& )history\b(?! \w)|\bhistory (of|and)\b/,
  ],
  "i",
);
const RELEASE_HEADING =
  /^\W*(change ?log|release notes|unreleased|(v|version )?\d+\.\d+\.\d+(\b|[a-z]+\d)(?! (API|reference|documentation|manual)\b))/i;
export const DATE = String.raw`(?:(?:19|20)\d\d-\d\d|[A-Z][a-z]{2,8}\.? (?:\d\d?,? )?(?:19|20)\d\d|\d\d? [A-Z][a-z]{2,8} (?:19|20)\d\d)`;
const RECORD_HEADING = anyOf([
  new RegExp(`(?<![uU]pdated?:? |[aA]s of |[\\w/-])${DATE}`),
  /\b([iI]mplementation|[aA]ction|[rR]efactor\w*|[rR]ollout|[iI]ntegration|[fF]ix) [pP]lan\b/,
  /^\W*(Proposed|Proposal|Planned|Future|Recent(ly)? (\w+ )?([cC]hanges|[fF]ixes|[uU]pdates|[cC]ompleted)|Lessons [lL]earned|(Previous|Past|Earlier) ([aA]chievements|[wW]ork|[uU]pdates|[cC]hanges|[fF]ixes))\b/,
  /[([](resolved|fixed|done|completed?)[)\]]|[([](RESOLVED|FIXED|DONE|COMPLETED?|Resolved|Fixed|Done|Completed?)[)\]]/,
  /\([pP]lanned\)|^\W*(Completed|Shipped)\W*$|^\W*(DONE|SHIPPED)( \(|:)|[—–] (\w+ )?(DONE|SHIPPED)\b/,
]);
const NOTICE = anyOf(
  [
    /^\W*((note|warning|important|caution|info)\W+)?(removed|deprecated|obsolete|discontinued|merged into)\b/,
    /\bthis \w+ (got removed|(got|was|has been) merged (into|with))\b/,
    /\b(has been|have been|was|were|is now|are now) (removed|deprecated|discontinued|extracted|moved (in)?to)\b/,
    /\b(separate|its own|their own|standalone|third-party) (package|repo|repository|gem|crate|library|project)\b/,
  ],
  "i",
);
export const READERS = anyOf(
  [
    /\byour (own |new )?(\w+ )?(project|app|application|repo|repository|site|package|workspace|codebase)s?\b/,
    /\b((user|consumer|target|host|downstream)('s|s')? (project|repo|repository)s?|if (it|one|they) exists?|if present)\b/,
    /\bif (the|a) (project|repo|repository|codebase) (already |still )?(uses|has|contains) X/,
  ],
  "i",
);
const TO_BE_MADE =
  /\b(creates?|created|creating|generates?|generated|writes?|written|saves?|saved|produces|outputs|emits|named|add an?(?![^,;]* to X?$))\b[^,;]{0,40}$/i;
const NOT_YET =
  /\b(planned|future|upcoming|coming soon|to-?do|tbd|wip|not yet|to be (added|created|written)|if (it |one )?(exists|present))\b/i;
const OPTIONAL = /\b(optional(ly)?|creat(e|es|ing))\b/i;
const WRITING_STYLE =
  /\b(docs?|documentation|writing)[-_ ](style|conventions)|\b(use|write|prefer)\b.{0,30}\b((relative|absolute|full) paths|backticks)\b/i;
const EXAMPLE =
  /(\be\.g\.|\bfor (example|instance)\b|\bsuch as\b|\blike\b|\bexamples?\b[\w *]{0,20}:)[^;]{0,60}$/i;

const WARNING = anyOf(
  [
    /\b((do not|don't|never)( [^,;:]{1,80} n?or)? (use|(re-?)?(create|add|introduce)|call|import|restore|bring back)|avoid|instead of|rather than)\b[^,;:(—]{0,60}$/,
    /([,(—–;]| -+) ?\**(not|never)\**( (in|under|from|at|via|the))? X?$|\bno (separate|need for( an?)?) X?$/,
  ],
  "i",
);
/** "No `x` is needed" is all about the absence. "No `x` means the defaults" is about what `x` does. */
const ABSENT = /^\W*no X[*_]*( files?)?( (is |are )?(needed|required)\b| [—–-] |[.;]|\s*$)/i;

/** The sentence around a mention, and the part of it that comes before. */
export function sentenceOf({ prose, offset }: Setting): { whole: string; before: string } {
  const end = /(?<!\be\.g|\bi\.e|\bvs)[.!?]\s+(?=\S)/;
  const head = prose.slice(Math.max(offset - 300, 0), offset).split(end);
  const [tail = ""] = prose.slice(offset, offset + 300).split(end);
  // Addresses, code spans and paths are no part of the wording.
  const plain = (text: string): string =>
    text
      .replace(/\]\([^)]*\)/g, "")
      .replace(/\uE000+|[\w.-]{1,99}\/[\w./-]+/g, "X")
      .replace(/\s+/g, " ");
  const before = head.at(-1) ?? "";
  return { whole: plain(before + tail), before: plain(before) };
}

/** Whether it stands in a section that is a changelog. */
export function isInChangelog({ setting }: Claim): boolean {
  return setting().headings.some((heading) => RELEASE_HEADING.test(heading));
}

/** Whether it stands in an entry of a log, a step of a plan or a task that is done, on a page that may otherwise be current. */
export function isInRecord({ setting, document: { path } }: Claim): boolean {
  const { prose, headings } = setting();
  if (/^(\| *)?\W{0,2}20\d\d-\d\d-\d\d\W{0,2} *[|:—–-]/.test(prose)) return true;
  // A README ticks off its features, and an agent's procedure has phases and plans.
  if (/^\[x\] /i.test(prose)) return !/(^|\/)readme\.\w+$/i.test(path);
  const isProcedure = isInstructions(path) && !/(AGENTS|CLAUDE|GEMINI)\.md$/.test(path);
  return !isProcedure && headings.some((heading) => RECORD_HEADING.test(heading));
}

/** Whether its section opens by saying that what it describes is gone, or lives elsewhere. */
export function isUnderNotice({ setting }: Claim): boolean {
  return setting().leads.some((lead) => NOTICE.test(lead));
}

/** Whether it is the heading of such a section. `page` is its document's text. */
export function headsNotice({ line }: Claim, page: string): boolean {
  const [heading = "", ...below] = page.split("\n", line + 3).slice(line - 1);
  return /^#+ /.test(heading) && NOTICE.test(below.join(" ").split(/(?:^| )#+ /)[0] ?? "");
}

/** Whether the words around it say that it is gone. It takes plainer words for a removal that `isRecent`. */
export function speaksOfThePast(claim: Claim, isRecent: boolean): boolean {
  const [{ document }, setting] = [claim, claim.setting()];
  const { whole, before } = sentenceOf(setting);
  // A section on migrating names what is gone, but its own script has to be there.
  const runsMigration = claim.inCommand && /(migrat|upgrad)[\w-]*\.\w+$/i.test(claim.name);
  const telling = (text: string): string => (isRecent ? text.replace(ROUTINE, "") : text);
  return (
    (isProse(document.format) && isMigrationGuide(telling(document.path))) ||
    isInChangelog(claim) ||
    (!runsMigration && setting.headings.some((heading) => PAST_HEADING.test(telling(heading)))) ||
    PAST.test(telling(whole)) ||
    (!isRecent &&
      !runsMigration &&
      !/\bstill\b[\w ]{0,20}$/.test(before) &&
      [whole, ...setting.headings].some((text) => AGEING.test(text)))
  );
}

/** Why the words around a path or command suggest that it need not be in this repository. */
export function doubtFromWording({ setting, inCommand, document }: Claim): string | undefined {
  const { whole, before } = sentenceOf(setting());
  if (READERS.test(whole)) return "it may be in the reader's project";
  // "a -> b" shows what becomes of some input.
  if (/X (-+>|=>|→) $/.test(before)) return "it is given as an example";
  const isOfStyle =
    /: X?$/.test(before) &&
    [document.path, ...setting().headings, before].some((text) => WRITING_STYLE.test(text));
  if (isOfStyle) return "it is a sample of how to write";
  // "Generated on: …" says when the text below was made.
  const isMade = !inCommand && TO_BE_MADE.test(before) && !/\b\d{4}-\d\d-\d/.test(before);
  return isMade ? "it may be a file that is yet to be made" : undefined;
}

/** Whether its sentence or section says that it is optional, or is still to come. A page on something optional has to be there. */
export function mayNotExistYet({ setting, name }: Claim, isLink = false): boolean {
  const [{ headings }, { whole }] = [setting(), sentenceOf(setting())];
  const isPage = isLink && !/^(?!http).*\.(?!mdx?\b|rst\b|html\b)\w+$/.test(name);
  return (
    NOT_YET.test(whole) ||
    (!isPage && OPTIONAL.test(whole)) ||
    /\b(planned|future|upcoming|coming soon|to ?do)\b/i.test(headings.join())
  );
}

/** Whether it stands among made-up addresses, or in a section that shows how to write markup. */
export function showsMarkup({ setting }: Claim): boolean {
  const { prose, headings } = setting();
  return (
    /\bexample\.(com|org|net)\b|\bpath\/to\//.test(prose) ||
    headings.some((heading) =>
      /\b(markdown|asciidoc|link|markup) syntax\b|cheat ?sheet/i.test(heading),
    )
  );
}

/** Whether the link holds an image alone. A badge is wrapped in any address so that a click does not open it. */
export function wrapsImage({ setting }: Claim): boolean {
  const { prose, offset } = setting();
  return (
    /^[^<>]*>\s*<img\b/.test(prose.slice(offset, offset + 200)) ||
    /\[!\[[^\]]*\]\([^)]*\)\]\($/.test(prose.slice(Math.max(offset - 400, 0), offset))
  );
}

/** "Back to top", which a browser does for any id of the forge's or the theme's own. */
export function leadsToTheTop({ setting }: Claim): boolean {
  const { prose, offset } = setting();
  return /\b(to|the) top\b|[↑⬆🔝]/iu.test(prose.slice(Math.max(offset - 40, 0), offset + 80));
}

export function isGivenAsExample({ setting }: Claim): boolean {
  return EXAMPLE.test(sentenceOf(setting()).before);
}

/** Whether it stands under a heading that shows how to add something, or gives examples, where names are made up. */
export function isHowTo({ setting }: Claim): boolean {
  const { headings, prose } = setting();
  return (
    /\b(add(ing)?|creat\w+|new|examples?|naming|conventions?|templates?)\b/i.test(
      headings.slice(-2).join(),
    ) || /\b(e\.g|examples?|add|avoid|never|not|don't)\b/i.test(prose)
  );
}

/** Weaker signs than `speaksOfThePast`: a past tense or a date, a sentence nearby about the past, or a heading that names a version. */
export function soundsOld({ setting, document }: Claim): boolean {
  const { prose, offset, headings } = setting();
  if (!isProse(document.format) && PAST_IN_COMMENT.test(sentenceOf(setting()).whole)) return true;
  const nearby = prose.slice(Math.max(offset - 300, 0), offset + 300).replace(ROUTINE, "");
  return (
    /\b(was|were|had|if you \w+ed|(is|are) now|20\d\d-\d\d-\d\d)\b/i.test(
      sentenceOf(setting()).whole,
    ) ||
    /\b(formerly|previously|originally|no longer|used to be)\b/i.test(nearby) ||
    headings.some((heading) => /[a-z][- ]v?\d+\.\d+(?![\d.]*\+)/i.test(heading))
  );
}

/** Weaker than `isWarnedAgainst`: any negation comes before it in its clause. */
export function isNegated({ setting }: Claim): boolean {
  return /\b(not|never|no|\w+n't|avoid|instead of|rather than)\b[^;:]{0,80}$/i.test(
    sentenceOf(setting()).before,
  );
}

/** "Do not add a command like `x`" stays true when there is no `x`. "Do not edit `x`" does not. */
export function isWarnedAgainst({ setting }: Claim): boolean {
  const { whole, before } = sentenceOf(setting());
  return WARNING.test(before) || (/^\W*no X?$/i.test(before) && ABSENT.test(whole));
}
