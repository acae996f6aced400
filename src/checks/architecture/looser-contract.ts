import { listSome } from "../../domain/text.js";
import { mayImport } from "./component-rules.js";
import type { Component, ContractData } from "./contract-schema.js";
import { ruleName } from "./contract.js";
import type { Place } from "./edited-file.js";
import { Layout } from "./layout.js";
import { added, type Comparison, looserRule } from "./looser-rule.js";

interface Loosening {
  /** In the later contract. */
  place: Place;
  message: string;
}

/** What the later contract allows that the earlier did not. Paths are compared by which of `paths` they match. */
export function looserContract(
  earlier: ContractData,
  later: ContractData,
  paths: readonly string[],
): Loosening[] {
  const [before, after] = [new Layout(earlier), new Layout(later)];
  // Excluding a file is one change, however many components and rules it escapes.
  const comparison = { before, after, paths: paths.filter((path) => !after.isExcluded(path)) };
  return [
    ...added(earlier.exclude, later.exclude).map((glob) => ({
      place: ["exclude"],
      message: `${glob} is now excluded`,
    })),
    ...earlier.components
      .filter(({ id }) => !after.component(id))
      .map(({ id }) => ({ place: ["components"], message: `Component ${id} was removed` })),
    ...later.components.flatMap((component, index) =>
      looserComponent(component, comparison).map(([key, change]) => ({
        place: ["components", index, key],
        message: `Component ${component.id} ${change}`,
      })),
    ),
    ...looserRules(comparison),
  ];
}

function looserComponent(
  component: Component,
  { before, after, paths }: Comparison,
): [key: string, change: string][] {
  const { id, requires, exclude } = component;
  const earlier = before.component(id);
  if (!earlier) {
    // Unless every file needed an owner, these files were free to import anything.
    const wasClosed = before.contract.rules.some(({ kind }) => kind === "complete-assignment");
    return wasClosed && requires.length > 0
      ? [["id", `is new, and requires ${listSome(requires)}`]]
      : [];
  }
  const lost = paths.filter((path) => before.ownerOf(path) === id && after.ownerOf(path) !== id);
  const shown = paths.filter(
    (path) => after.ownerOf(path) === id && after.isPublic(id, path) && !before.isPublic(id, path),
  );
  const changes: [string, string, string[]][] = [
    ["requires", "now requires", requires.filter((to) => !mayImport(before, { from: id, to }))],
    ["paths", "no longer owns", lost],
    ["exclude", "now excludes", added(earlier.exclude, exclude)],
    ["public", "now makes public", shown],
  ];
  return changes.flatMap(([key, verb, items]) =>
    items.length > 0 ? [[key, `${verb} ${listSome(items, 3)}`]] : [],
  );
}

/** A rule may be reworded, renamed or moved, as long as one rule still demands all that it did. */
function looserRules(comparison: Comparison): Loosening[] {
  const [earlier, later] = [comparison.before.contract.rules, comparison.after.contract.rules];
  return earlier.flatMap((rule): Loosening[] => {
    const heirs = later
      .map((heir, index) => ({ heir, index }))
      .filter(({ heir }) => heir.kind === rule.kind)
      .map((found) => ({ ...found, changes: looserRule(rule, found.heir, comparison) }));
    if (heirs.some(({ changes }) => changes.length === 0)) return [];
    const same = heirs.find(({ heir }) =>
      rule.id ? heir.id === rule.id : heir.rationale === rule.rationale,
    );
    const name = `Rule ${ruleName(rule)}`;
    if (same)
      return [{ place: ["rules", same.index], message: `${name} ${same.changes.join(", and ")}` }];
    return [
      {
        place: ["rules"],
        message: `${name} ("${rule.rationale}") was removed, or replaced by a looser one`,
      },
    ];
  });
}
