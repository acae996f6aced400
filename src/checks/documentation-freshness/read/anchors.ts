import Slugger from "github-slugger";
import { markdownBlocks } from "./blocks.js";
import { BLANK, blankCode } from "./inline.js";

const HTML_ID = /\b(?:id|name) ?= ?(?:"([^"\n]{1,200})"|'([^'\n]{1,200})'|([\w-]{1,200}))/g;
const CUSTOM_ID = /\{[:/* ]{0,4}#([^\s}\\]{1,200})|\[#([\w-]{1,200})\]|^\(([\w.-]{1,200})\)=$/gm;
const HTML_HEADING = /<h[1-6][^<>]{0,200}>([^]{1,500}?)<\/h[1-6]>/g;
const LONGEST_HEADING = 1000;

/** Every anchor that a Markdown page offers, in lower case: GitHub's for its headings, and those set by hand. */
export function anchorsOf(text: string): Set<string> {
  const slugger = new Slugger();
  const anchors = new Set<string>();
  for (const block of markdownBlocks(text, { indentedCode: false })) {
    if (block.kind === "heading") anchors.add(slugger.slug(headingText(block.text)));
  }
  for (const [, title = ""] of text.matchAll(HTML_HEADING)) {
    anchors.add(slugger.slug(headingText(title.trim())));
  }
  for (const [, ...ids] of [...text.matchAll(HTML_ID), ...text.matchAll(CUSTOM_ID)]) {
    anchors.add(
      ids
        .join("")
        .toLowerCase()
        .replace(/^user-content-/, ""),
    );
  }
  return anchors;
}

/** A heading as its reader sees it. */
function headingText(source: string): string {
  const { prose, spans } = blankCode(source.slice(0, LONGEST_HEADING).trim());
  return prose
    .replace(/!\[[^\]]*\](\([^)]*\)|\[[^\]]*\])|<\/?[a-z][^<>]*>| *\{[: ]*#[^}]*\}$/gi, "")
    .replace(/\[([^\]]*)\](\([^)]*\)|\[[^\]]+\])/g, "$1")
    .replace(/(?<![\p{L}\d\\_])(_{1,2})(?=[^\s_])(.*?[^\s\\_])\1(?![\p{L}\d_])/gu, "$2")
    .replace(/&#?\w+;/g, "")
    .replace(new RegExp(`${BLANK}+`, "g"), () => spans.shift()?.text.trim() ?? "");
}

/** Whether a site generator will add to the page, so that its source does not show all its anchors. */
export function isAssembled(text: string): boolean {
  return /^[ \t]*(::: ?[\w]+\.[\w.]+|::: [a-z]\w*\n {2,}\w+:|-+8<-+|import .+ from |<[A-Z]\w*[\s/>]|`{3}\{(include|eval-rst|auto))|@include|\{[%!]|\{\{[<#% ]/m.test(
    text,
  );
}
