import type { Mention, PlacedMention } from "../reference.js";
import { Collector, linkTo, type Located } from "./collector.js";
import { blankCode } from "./inline.js";
import { spanMentions } from "./shell.js";
import { pathIn, symbolIn } from "./words.js";

const DIRECTIVE = /^\s*\.\. +(?:\|[^|]+\| +)?([\w:-]+?)::(?:\s+(.*))?$/;
const CODE = /^(code|code-block|sourcecode|prompt)$/;
const NOT_PROSE =
  /^(raw|math|doctest|test(code|output|setup)|ipython|parsed-literal|graphviz|mermaid|deprecated|version(changed|removed))$/;
const INCLUDES = /^(include|literalinclude|image|figure)$/;
const UNDERLINE = /^([=\-~^"'`#*+_])\1{2,}\s*$/;

export function rstMentions(text: string): PlacedMention[] {
  const collector = new Collector();
  readRst(collector, text, 1);
  return collector.mentions;
}

export function readRst(
  collector: Collector,
  text: string,
  firstLine: number,
  inProse?: (prose: string) => Located[],
): void {
  const lines = text.split("\n");
  const underlines: string[] = [];
  const paragraph = (start: number, end: number): string => {
    const source = lines.slice(start, end).join("\n");
    const { prose, found } = readRoles(source);
    collector.paragraph(source, firstLine + start, prose, [...found, ...(inProse?.(prose) ?? [])]);
    return prose;
  };
  const code = (start: number, language: string): number => {
    const end = endOfIndented(lines, start);
    collector.code(lines.slice(start + 1, end).join("\n"), firstLine + start + 1, language);
    return end - 1;
  };
  const single = (at: number, mention: Mention | undefined): void => {
    if (mention) collector.paragraph("", firstLine + at, "", [{ mention, offset: 0 }]);
  };

  for (let at = 0; at < lines.length; at++) {
    const line = lines[at] ?? "";
    if (!line.trim() || UNDERLINE.test(line)) continue;
    const [, directive = "", argument = ""] = DIRECTIVE.exec(line.trimEnd()) ?? [];
    const underline = UNDERLINE.exec(lines[at + 1] ?? "")?.[1];
    if (CODE.test(directive)) at = code(at, argument);
    else if (INCLUDES.test(directive)) single(at, linkTo(argument));
    else if (/^auto(function|class|method|exception)$/.test(directive)) {
      single(at, symbolIn(argument, true));
    } else if (/^\s*\.\. _/.test(line)) {
      const target = /: +(\S*[^\s_])$/.exec(line.trimEnd())?.[1];
      if (target) single(at, linkTo(target));
    } else if (directive ? NOT_PROSE.test(directive) : /^\s*\.\.( (?!\[)|$)/.test(line)) {
      at = endOfIndented(lines, at) - 1;
    } else if (underline) {
      if (!underlines.includes(underline)) underlines.push(underline);
      collector.heading(line.trim(), underlines.indexOf(underline));
      paragraph(at, ++at);
    } else {
      let end = at + 1;
      while (/^\s*(?![-*+>] |\.\. |>>>)\S/.test(lines[end] ?? "")) end++;
      const opensCode = !line.includes(">>>") && paragraph(at, end).trimEnd().endsWith("::");
      at = opensCode && !directive ? code(end - 1, "") : end - 1;
    }
  }
}

/** The index of the first line after `start` that is not indented under it. */
function endOfIndented(lines: readonly string[], start: number): number {
  const margin = /^\s*([-*+] +|[\d#]+\. +)?/.exec(lines[start] ?? "")?.[0].length ?? 0;
  let end = start + 1;
  for (; end < lines.length; end++) {
    const indent = lines[end]?.search(/\S/) ?? -1;
    if (indent !== -1 && indent <= margin) break;
  }
  return end;
}

function readRoles(source: string): { prose: string; found: Located[] } {
  const { prose, spans } = blankCode(source);
  const found = spans.flatMap(({ text, offset }) => {
    const role = /:(\w+):`$/.exec(source.slice(Math.max(offset - 20, 0), offset))?.[1];
    const isLink = source.startsWith("`_", offset + text.length);
    const explicit = /<([^<>]+)>$/.exec(text)?.[1];
    const mentions = isLink
      ? [explicit && !explicit.endsWith("_") ? linkTo(explicit) : undefined]
      : role
        ? roleMentions(role, explicit ?? text)
        : spanMentions(text);
    return mentions.flatMap((mention) =>
      mention ? { mention, offset: offset + Math.max(text.lastIndexOf(mention.text), 0) } : [],
    );
  });
  return { prose, found };
}

function roleMentions(role: string, text: string): (Mention | undefined)[] {
  if (/^(func|meth|class|exc|obj|attr|data|const|envvar)$/.test(role))
    return [symbolIn(text, true)];
  if (/^(code|command|samp|literal)$/.test(role)) return spanMentions(text);
  if (role === "file") return [pathIn(text)];
  if (role === "download") return [linkTo(text)];
  if (role === "ref") return [{ kind: "label", text, name: text.toLowerCase() }];
  // Another project's page may answer to the same name, so it takes history to call one stale.
  return role === "doc"
    ? [{ kind: "path", text, name: `${text.replace(/^\//, "")}.rst`, isPage: true }]
    : [];
}
