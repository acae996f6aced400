import { unique } from "../../domain/collections.js";
import { placeOf } from "../../domain/finding.js";
import { count, printable } from "../../domain/text.js";
import type { ContractRule } from "./contract-schema.js";
import { ruleName } from "./contract.js";
import type { Dependency, View } from "./view.js";

const MOST_LISTED = 10;

function standing({ summary }: View): string {
  return `Whole contract: ${count(summary.findings, "finding")}, ${summary.notChecked} not checked.`;
}

export function viewText(view: View): string {
  const lines = [
    standing(view),
    ...view.components.flatMap((component) => componentLines(component, view.dependencies)),
    ...section("Rules", view.rules.map(ruleLine), Infinity),
    ...section(
      "Findings",
      view.findings.map((finding) => `${placeOf(finding)} ${finding.message}`),
    ),
    ...section(
      "Not checked",
      view.notChecked.map(({ message }) => message),
    ),
  ];
  return `${lines.map(printable).join("\n")}\n`;
}

function componentLines(
  component: View["components"][number],
  dependencies: Dependency[],
): string[] {
  const { id, paths, exclude, requires, files, rationale } = component;
  const used = (side: "from" | "to", other: "from" | "to"): string =>
    dependencies
      .filter((dependency) => dependency[side] === id)
      .map(
        (dependency) =>
          `${dependency[other]} (${dependency.imports}${dependency.allowed ? "" : ", not allowed"})`,
      )
      .join(", ");
  const fields = {
    why: rationale,
    excludes: exclude.join(", "),
    requires: requires.join(", ") || "nothing",
    public: component.public && (component.public.join(", ") || "nothing"),
    imports: used("from", "to"),
    "imported by": used("to", "from"),
  };
  const details = Object.entries(fields).flatMap(([name, value]) =>
    value ? [`  ${name}: ${value}`] : [],
  );
  return ["", `${id}: ${paths.join(", ")} (${count(files, "file")})`, ...details];
}

function ruleLine(rule: ContractRule): string {
  const { id, kind, rationale, ...settings } = rule;
  const shown = Object.entries(settings)
    .filter(([, value]) => value !== false && String(value) !== "")
    .map(([name, value]) => ` ${name} ${JSON.stringify(value)};`);
  return `${ruleName(rule)}${id ? ` (${kind})` : ""}:${shown.join("")} why: ${rationale}`;
}

function section(title: string, items: string[], most = MOST_LISTED): string[] {
  if (items.length === 0) return [];
  const rest =
    items.length > most ? [`and ${items.length - most} more; --format json has them all`] : [];
  return ["", `${title}:`, ...[...items.slice(0, most), ...rest].map((item) => `  ${item}`)];
}

export function viewMermaid(view: View): string {
  const { components, dependencies } = view;
  const ids = unique([
    ...components.map(({ id }) => id),
    ...dependencies.flatMap(({ from, to }) => [from, to]),
  ]);
  // An id is the user's text, so it appears only as a label, with entity codes for what Mermaid would read as syntax.
  const node = (id: string): string => `c${ids.indexOf(id)}`;
  const label = (id: string): string =>
    id.replace(/[^\p{L}\p{N} ./-]/gu, (char) => `#${char.codePointAt(0)};`);
  const lines = [
    `%% ${standing(view)}`,
    ...ids.map((id) => `${node(id)}["${label(id)}"]`),
    ...dependencies.map(({ from, to, imports, allowed }) =>
      allowed
        ? `${node(from)} -->|${imports}| ${node(to)}`
        : `${node(from)} -.->|${imports} not allowed| ${node(to)}`,
    ),
  ];
  return `flowchart TD\n${lines.map((line) => `  ${line}\n`).join("")}`;
}
