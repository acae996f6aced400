import type { Harness } from "../domain/harness.js";
import type { Problem, Rule } from "../domain/rule.js";
import { lineAt, withUnixLines } from "../domain/text.js";
import { constraintsIn, conventionsIn } from "./constraints.js";
import { declarationsIn, strayRules } from "./declarations.js";
import { refuseDeepNesting, refuseOversize, refuseTooManyRules } from "./limits.js";
import { outline, type Section } from "./outline.js";
import { toRule } from "./rule.js";
import { visibleText } from "./visible.js";

const RULE_SECTION =
  /^(?:garbage[\s-]collect(?:ion|or)|gc)(?: \(gc\))?(?: rules?| checks)?(?:\P{L}*$| ?[(:–—]| -)/iu;

/**
 * Reads HARNESS.md. A rule that cannot be read is kept, with its problems, and the rest are
 * unaffected. Throws an InputError only for a file past the stated limits.
 */
export function parseHarness(source: string, path = "HARNESS.md"): Harness {
  refuseOversize(Buffer.byteLength(source), path);
  const text = withUnixLines(source.replace(/^\ufeff/, ""));
  // A no-break space after a bullet comes from pasting, and would hide the list.
  const visible = visibleText(text.replace(/^([ \t]*[-*+])\u00a0/gm, "$1 "));
  refuseDeepNesting(visible.structure, path);
  const root = outline(visible, path);
  const sections = root.find(RULE_SECTION);
  const { rules, remarks } = readRules(sections, path);
  const problems = [
    ...visible.problems,
    ...strayRules(root, sections),
    ...remarks,
    ...rules.flatMap((rule) => rule.problems),
  ];
  return {
    path,
    text,
    hasRuleSection: sections.length > 0,
    rules,
    problems: problems.sort((a, b) => a.line - b.line),
    context: root
      .find(/^context$/i)
      .map((section) => section.text)
      .join("\n\n"),
    constraints: constraintsIn(root),
    conventions: conventionsIn(root),
    snapshotCadence: setting(
      visible.structure.join("\n"),
      /^[ \t*_+|-]{0,12}snapshot cadence[ \t*_]{0,4}[:|][ \t*_`]{0,8}([\w-]+)/im,
    ),
    templateVersion: setting(text, /^[ \t]{0,8}<!-- ?template-version: ?v?([^\s>]{1,60}?) ?-->/im),
  };
}

function readRules(
  sections: readonly Section[],
  path: string,
): { rules: Rule[]; remarks: Problem[] } {
  const rules = new Map<string, Rule>();
  const remarks: Problem[] = [];
  for (const section of sections) {
    for (const declaration of declarationsIn(section)) {
      refuseTooManyRules(rules.size + 1, path, declaration.line);
      const read = toRule(declaration);
      const twin = rules.get(read.rule.id);
      const rule = twin ? asDuplicate(read.rule, twin) : read.rule;
      rules.set(rule.id, rule);
      remarks.push(...read.remarks);
    }
  }
  return { rules: [...rules.values()], remarks };
}

// Approvals, issues and the schedule go by id, so two rules cannot share one.
function asDuplicate(rule: Rule, first: Rule): Rule {
  const problem = {
    line: rule.line,
    message: `Rule "${rule.name}" is a duplicate of the name on line ${first.line}.`,
    hint: "Rename one of them.",
  };
  return { ...rule, id: `${rule.id}.${rule.line}`, problems: [problem, ...rule.problems] };
}

function setting(text: string, pattern: RegExp): { value: string; line: number } | undefined {
  const match = pattern.exec(text);
  return match?.[1]
    ? { value: match[1].toLowerCase(), line: lineAt(text, match.index) }
    : undefined;
}
