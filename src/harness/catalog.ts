import type { Rule } from "../domain/rule.js";
import { parseHarness } from "./parse.js";

export interface StockRule {
  rule: Rule;
  /** The five-field block, ready to paste. */
  block: string;
  /** How its check works, as Markdown. */
  manual: string;
}

/** Reads one file of rules/: a rule's block, then a `---` line and its manual. */
export function parseStockRule(text: string, path: string): StockRule {
  const [block = "", ...manual] = text.split(/^---$/m).map((part) => part.trim());
  const [rule] = parseHarness(`## Garbage Collection\n\n${block}\n`, path).rules;
  if (!rule) throw new Error(`${path} holds no rule.`);
  return { rule: { ...rule, line: 0 }, block, manual: manual.join("\n\n") };
}
