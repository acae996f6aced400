import type { Problem } from "../domain/rule.js";
import { labelKey, readFields } from "./fields.js";
import { plainText } from "./markdown.js";
import type { Section } from "./outline.js";
import { type Declaration, declaresRule, isRuleField } from "./rule.js";
import { type Row, tablesIn } from "./tables.js";

const COMMENTARY =
  /^(notes?|overview|about|introduction|examples?|status|how (it|this|to)\b.*|see also)$/i;
const NAME_COLUMNS = ["rule", "name", "rulename", "gcrule", "check"];

/** The rules in a Garbage Collection section, one at a time so that the caller can stop at its limit. */
export function* declarationsIn(section: Section): Generator<Declaration> {
  yield* tableRules(section);
  for (const child of section.children) yield* declarationsAt(child, false);
}

function* declarationsAt(section: Section, underRule: boolean): Generator<Declaration> {
  const { fields, prose } = readFields(section.blocks, isRuleField, declaresRule);
  const rows = tableRules(section);
  const hasFields = fields.some(({ label }) => declaresRule(labelKey(label)));
  // A heading with no fields may group rules or comment on them. Any other is a rule gone wrong.
  const isGroup = rows.length > 0 || section.children.length > 0;
  const isRule = hasFields || !(isGroup || underRule || COMMENTARY.test(section.title));
  if (isRule) {
    const description = prose.map(({ text }) => text).join(" ");
    const { title: name, line, text } = section;
    yield { name, line, text, fields, description, problems: [] };
  } else {
    yield* rows;
  }
  for (const child of section.children) yield* declarationsAt(child, isRule || underRule);
}

function tableRules(section: Section): Declaration[] {
  return tablesIn(section.blocks).flat().flatMap(rowRule);
}

function rowRule({ line, text, fields: cells, overflows }: Row): Declaration[] {
  const [name] = NAME_COLUMNS.flatMap((key) =>
    cells.filter(({ label }) => labelKey(label) === key),
  );
  const fields = cells.filter((cell) => cell !== name && !/^[-–—]?$/.test(cell.value));
  if (!name || !cells.some((cell) => cell !== name && declaresRule(labelKey(cell.label))))
    return [];
  const title = plainText(name.value);
  const overflow = {
    line,
    message: `Rule "${title}" has more cells than its table has columns.`,
    hint: "Write a pipe inside a cell as \\|.",
  };
  return [
    { name: title, line, text, fields, description: title, problems: overflows ? [overflow] : [] },
  ];
}

const WHAT_IT_CHECKS = /^[\s*_+-]{0,12}what it checks[*_]{0,2}:/i;

/** Rules that were meant to run and stand where none is looked for. */
export function strayRules(root: Section, ruleSections: readonly Section[]): Problem[] {
  const read = new Set(ruleSections.flatMap((section) => section.descendants()));
  return root
    .descendants()
    .filter(
      (section) => !read.has(section) && section.body.some((line) => WHAT_IT_CHECKS.test(line)),
    )
    .flatMap((section) => {
      const { fields } = readFields(section.blocks, isRuleField, declaresRule);
      const field = fields.find(({ label }) => labelKey(label) === "frequency");
      if (!field) return [];
      const isUnnamed = ruleSections.includes(section);
      return {
        line: isUnnamed ? field.line : section.line,
        message: isUnnamed
          ? "These fields are under no rule's heading, so they do not run."
          : `"${section.title}" reads like a rule but is outside the Garbage Collection section, so it does not run.`,
        hint: "Put each rule under its own heading, one level below the section's.",
      };
    });
}
