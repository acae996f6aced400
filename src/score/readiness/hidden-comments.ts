import type { Nodes } from "mdast";
import type { Observation } from "../../domain/finding.js";
import { clip, foldSpace } from "../../domain/text.js";
import { refuseDeepNesting, refuseLongSection, refuseOversize } from "../../harness/limits.js";

export const HIDDEN_COMMENT = "hidden-comment";
const SLOW_SYNTAX = ["attention", "labelEnd", "labelStartImage", "labelStartLink"];

interface Comment {
  line: number;
  text: string;
}

/** What an agent reads in a Markdown file, and a person who sees it rendered does not. */
export async function hiddenComments(path: string, text: string): Promise<Observation[]> {
  if (!/<!--|\]:\s{0,8}(?:#|<>)/.test(text)) return [];
  const seen = new Map<string, number>();
  return (await findComments(path, text)).map(({ line, text: comment }) => {
    const words = foldSpace(comment);
    const occurrence = (seen.get(words) ?? 0) + 1;
    seen.set(words, occurrence);
    return {
      subject: `${HIDDEN_COMMENT} ${occurrence} ${words}`,
      kind: HIDDEN_COMMENT,
      severity: "error",
      path,
      line,
      message: "This skill has a hidden comment: an agent reads it, and a reviewer may not see it.",
      evidence: clip(words, 300),
      remedy: "Remove the comment, or make it visible text.",
    };
  });
}

async function findComments(path: string, text: string): Promise<Comment[]> {
  const lines = text.split("\n");
  try {
    refuseOversize(text.length, path);
    refuseLongSection(lines.length, path, 1);
    refuseDeepNesting(lines, path);
  } catch {
    // What would stall the parser gets no credit for its code blocks, and hides nothing.
    return htmlComments(text, 1);
  }
  const { remark } = await import("remark");
  const parser = remark().data("micromarkExtensions", [{ disable: { null: SLOW_SYNTAX } }]);
  return commentsIn(parser.parse(text));
}

function commentsIn(node: Nodes): Comment[] {
  if ("children" in node) return node.children.flatMap(commentsIn);
  const line = node.position?.start.line ?? 1;
  // `[//]: # (text)` is a link definition that nothing uses, and is never shown.
  if (node.type === "definition" && /^#?$/.test(node.url) && node.title) {
    return [{ line, text: node.title }];
  }
  return node.type === "html" ? htmlComments(node.value, line) : [];
}

function htmlComments(html: string, firstLine: number): Comment[] {
  let [line, counted] = [firstLine, 0];
  return [...html.matchAll(/<!--[^]*?(?:-->|$)/g)].map(({ 0: text, index }) => {
    line += html.slice(counted, index).split("\n").length - 1;
    counted = index;
    return { line, text };
  });
}
