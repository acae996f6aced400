import type { Constraint, Convention } from "../domain/harness.js";
import { type Field, labelKey, readFields } from "./fields.js";
import { plainText } from "./markdown.js";
import type { Section } from "./outline.js";
import { tablesIn } from "./tables.js";

const CONSTRAINT_KEYS = ["rule", "enforcement", "tool", "scope"];

/** The constraints under every Constraints heading, as headings with fields or as table rows. */
export function constraintsIn(root: Section): Constraint[] {
  return root
    .find(/^(?:\w+ )?constraints\b/i)
    .flatMap((section) => [
      ...tableConstraints(section),
      ...section
        .descendants()
        .flatMap((child) => [...headedConstraint(child), ...tableConstraints(child)]),
    ]);
}

function headedConstraint({ blocks, title, line }: Section): Constraint[] {
  const { fields, prose } = readFields(blocks, (key) => CONSTRAINT_KEYS.includes(key));
  if (valueOf(fields, ...CONSTRAINT_KEYS) === "") return [];
  const rule = valueOf(fields, "rule") || prose.map(({ text }) => text).join(" ");
  return [constraint(title, line, rule, fields)];
}

function tableConstraints({ blocks }: Section): Constraint[] {
  return tablesIn(blocks)
    .flat()
    .flatMap(({ fields, line }) => {
      const name = valueOf(fields, "name", "constraint", "rule");
      const rule = valueOf(fields, "rule", "description", "constraint");
      return name ? [constraint(plainText(name), line, rule, fields)] : [];
    });
}

function constraint(name: string, line: number, rule: string, fields: Field[]): Constraint {
  return {
    name,
    line,
    rule,
    enforcement: plainText(valueOf(fields, "enforcement")).toLowerCase(),
    tool: valueOf(fields, "tool", "verification"),
    scope: valueOf(fields, "scope"),
  };
}

function valueOf(fields: readonly Field[], ...keys: string[]): string {
  const [field] = keys.flatMap((key) => fields.filter(({ label }) => labelKey(label) === key));
  return field ? [field.value, ...field.items, field.code ?? ""].join(" ").trim() : "";
}

/** The list items under every Conventions heading. */
export function conventionsIn(root: Section): Convention[] {
  return root
    .find(/^(?:\w+ )?conventions$/i)
    .flatMap((section) => [section, ...section.descendants()])
    .flatMap(({ blocks }) => {
      const items = blocks.root.children.flatMap((node) =>
        node.type === "list" ? node.children : [],
      );
      return items.map((item) => {
        const source = item.children.map((child) => blocks.source(child)).join(" ");
        const text = source
          .split("\n")
          .map((line) => line.trim())
          .join(" ");
        const [label, name] = /^\*\*([^*]{1,80}?):?\*\*\s?(?::|[-–—]+)?\s*/.exec(text) ?? [];
        return { ...(name && { name }), text: text.slice(label?.length), line: blocks.line(item) };
      });
    });
}
