import { anyOf } from "../../../domain/text.js";
import { formatOf } from "../documents.js";
import { type Block, frontMatterOf, markdownBlocks } from "./blocks.js";
import { BLANK, blankCode } from "./inline.js";

const HTML_ID = /\b(?:id|name) ?= ?(?:"([^"\n]{1,200})"|'([^'\n]{1,200})'|([\w-]{1,200}))/g;
const CUSTOM_ID =
  /\{[:/* ]{0,4}(?:\.[\w-]+ )*#([^\s}\\]{1,200})|\[#([\w-]{1,200})\]|^\(([\w.-]{1,200})\)=$| :id=([\w-]{1,200})|\[\[([\w-]{1,200})\]\] *$| \|\|([\w-]{1,200})\|\| *$/gm;
const HTML_HEADING = /<h[1-6][^<>]{0,200}>([^]{1,500}?)<\/h[1-6]>/g;
const LONGEST_HEADING = 1000;

/** A component's `title="Cooling"` often becomes an anchor. */
const NAMING_PROPERTY = /\b(?:title|label|path|body|query|value|heading)=["']([^"'\n]{1,200})["']/g;
/** mkdocstrings gives each object that it documents an anchor. */
const DOCUMENTED = /(?<=^::: )\w[\w.:]*/gm;
const ADDITION = anyOf(
  [
    /^[ \t]*(?:::: ?\w+(?:\.[\w.]+|(?:::|[(<]).*)|::: [a-z]\w*(?=\n {2,}\w+:|\n\n|$)|-+8<-+.*|import .+ from ["'].*\.mdx?["']|<[A-Z][\w.]*(?:\s[^<>]{0,500})?\/>|`{3}\{(?:include|eval-rst|auto).*)/,
    // A directive with options, such as mkdocs-click's. A container, such as `::: code-group`, has none.
    /^::: [\w-]+(?=\n[ \t]+:\w+:)/,
    /<!--+ ?[\w:-]*(?:[iI]nclude|import|embed|insert|snippet)\b.*|^[ \t]*`{3}.*\bexec=.*/,
    /@include.*|(?<!\{)\{[%!].{0,60}|\{\{(?![<%] *(?:\/|(?:relref|ref|toc|note|warning|tip|highlight)\b))[<#% ].{0,60}/,
  ],
  "gm",
);
const MARKUP = /[<{&\\]|!\[|:\w+:|--/;
const RST_HEADING = /^ *(\S.*)\n([=\-~^"'`#*+_])\2{2,}[ \t]*$/gm;
/** A role's name, backticks, and the target of a role or a link that has a text of its own. */
const RST_MARKUP = /:\w+:(?=`)| <[^`<]+>`(?!`)_*|`/g;

const ADOC_HEADING = /^[=#]{1,6} +(\S.*)|^(\w.*)\n[-=~^+]{3,}$/gm;
const ADOC_ID =
  /\[\[+([^\s,\]]+)|\[[\w.%-]*#([^\s,\]%]+)|\banchor:([^\s[]+)\[|\bid=["']?([^\s,"'\]]+)/g;
/** A block's title, and the text that is given to an id. */
const ADOC_LABEL = /(?<=^\.)\w.*|(?<=\[\[[^\s,\]]{1,99},)[^\]]+|(?<=\breftext=)[^\],]+/gm;
/** An included page, and an id or a title that has an attribute in it. */
const ADOC_ADDITION = /^include::[^[]*(?:\.a(?:scii)?doc|\})\[|^(?:=+ |\[[[#]).*\{.*/gm;
const TAB = /(?<=^[ \t]*===[!+]{0,2} ").*(?="$)/gm;

export interface Heading {
  /** As its reader sees it. */
  title: string;
  /** From `{#id}`, which a site uses in place of the title. */
  id?: string;
  /** It has markup or symbols, which generators treat in ways that we do not know. */
  isOdd?: boolean;
  /** How its section starts, by which it is known again under another title. */
  lead?: string;
}

/** What a page has that a link can point at. */
export interface Outline {
  headings: Heading[];
  /** Those set by hand, in lower case. */
  ids: string[];
  /** Words from which a component may make an anchor. */
  hints: string[];
  /** The titles of MkDocs' tabs. */
  tabs?: string[];
  /** What a site generator will expand, so that the source does not show every anchor. */
  additions: string[];
  hasTitle: boolean;
}

export function outlineOf(text: string, path: string): Outline {
  if (formatOf(path) === "asciidoc") return asciidocOutline(text);
  return path.endsWith(".rst") ? rstOutline(text) : markdownOutline(text);
}

function markdownOutline(text: string): Outline {
  const blocks = markdownBlocks(text, { indentedCode: false, nestedSamples: false });
  const heading = (source: string, next = ""): Heading => ({
    title: headingText(source),
    id: /\{#([\w-]+)\}\s*$/.exec(source)?.[1]?.toLowerCase(),
    ...(isOdd(source) && { isOdd: true }),
    lead: next.slice(0, 60),
  });
  const headings = blocks.flatMap((block, at) =>
    block.kind === "heading" ? heading(block.text, blocks[at + 1]?.text) : [],
  );
  for (const [, title = ""] of text.matchAll(HTML_HEADING))
    headings.push({ ...heading(title.trim()), isOdd: true });
  const ids = [...text.matchAll(HTML_ID), ...text.matchAll(CUSTOM_ID)].map(([, ...forms]) =>
    forms
      .join("")
      .toLowerCase()
      .replace(/^user-content-/, ""),
  );
  const hints = /<[A-Z]/.test(text)
    ? [...text.matchAll(NAMING_PROPERTY)].map(([, name = ""]) => name)
    : [];
  const title = /^title: *["']?(.*?)["']?$/m.exec(frontMatterOf(text))?.[1];
  return {
    headings,
    ids,
    hints: [...hints, ...(text.match(DOCUMENTED) ?? []), title ?? ""],
    ...(text.includes('=== "') && { tabs: text.match(TAB) ?? [] }),
    additions: additionsIn(text, blocks),
    hasTitle: title !== undefined,
  };
}

/** No generator treats what is in a code span as markup. */
function isOdd(source: string): boolean {
  return (
    /\p{Extended_Pictographic}|<!--/u.test(source) ||
    (MARKUP.test(source) && MARKUP.test(blankCode(source).prose))
  );
}

/** What is expanded inside code adds no heading. */
function additionsIn(text: string, blocks: readonly Block[]): string[] {
  const found = [...text.matchAll(ADDITION)];
  if (found.length === 0) return [];
  const inSample = new Set<number>();
  for (const block of blocks) {
    if (block.kind !== "code" || /^(\{|mdx-code)/.test(block.language)) continue;
    for (const at of block.text.split("\n").keys()) inSample.add(block.line + at);
  }
  const closed = new Set(text.match(/(?<=\{\{[<%] ?\/ ?)[\w-]+/g));
  let [line, start, end] = [0, 0, -1];
  return found.flatMap(({ 0: one, index }) => {
    for (; end < index; line++) {
      start = end + 1;
      end = (text.indexOf("\n", start) + 1 || text.length + 1) - 1;
    }
    const inSpan = text.slice(Math.max(start, index - 200), index).split("`").length % 2 === 0;
    // What a shortcode with a closing tag shows is in the page already.
    const name = /^\{\{[<%] *([\w-]+)/.exec(one)?.[1];
    const isWrapper = name !== undefined && closed.has(name);
    return inSpan || isWrapper || inSample.has(line) ? [] : one.trim().slice(0, 80);
  });
}

function rstOutline(text: string): Outline {
  const headings = [...text.matchAll(RST_HEADING)].map(({ 0: whole, 1: title = "", index }) => ({
    title: title.replace(RST_MARKUP, "").trim(),
    lead: text.slice(index + whole.length, index + whole.length + 60).trim(),
  }));
  const hints = text.match(/(?<=^[ \t]*(?:\.\. +_|:name: )).+?(?=:?$)/gm) ?? [];
  const additions =
    text.match(/^[ \t]*\.\. (?!code|note|warning|image|figure|toctree|version)[\w:-]+::.*/gm) ?? [];
  return { headings, ids: [], hints, additions, hasTitle: false };
}

function asciidocOutline(text: string): Outline {
  const headings = [...text.matchAll(ADOC_HEADING)].map(([, marked, underlined = ""]) => ({
    title: (marked ?? underlined).replace(
      /\[\[.*?\]\]|\b(?:image|icon):\S*\[.*?\]|\S+:\S+(?=\[)/g,
      "",
    ),
  }));
  // In `[#id.role]`, the id ends at the dot.
  const ids = [...text.matchAll(ADOC_ID)].flatMap(([, ...forms]) =>
    [forms.join(""), forms[1]?.split(".")[0] ?? []].flat().map((id) => id.toLowerCase()),
  );
  const [hints, additions] = [text.match(ADOC_LABEL) ?? [], text.match(ADOC_ADDITION) ?? []];
  return { headings, ids, hints, additions, hasTitle: false };
}

/** A heading as its reader sees it. */
function headingText(source: string): string {
  const { prose, spans } = blankCode(source.slice(0, LONGEST_HEADING).trim());
  return prose
    .replace(new RegExp(`${BLANK}+`, "g"), BLANK)
    .replace(
      /!\[[^\]]*\](\([^)]*\)|\[[^\]]*\])|<\/?[a-z][^<>]*>| *\{(?::| *[#.]| *\w+=")[^}]*\}$/gi,
      "",
    )
    .replace(/\[([^\]]*)\](\([^)]*\)|\[[^\]]+\])/g, "$1")
    .replace(/(?<![\p{L}\d\\_])(_{1,2})(?=[^\s_])(.*?[^\s\\_])\1(?![\p{L}\d_])/gu, "$2")
    .replace(/&#?\w+;/g, "")
    .replaceAll(BLANK, () => spans.shift()?.text.trim() ?? "");
}
