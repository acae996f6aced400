import { groupBy, unique } from "../../domain/collections.js";
import type { Observation } from "../../domain/finding.js";
import { pathMatcher } from "../../domain/globs.js";
import { nearest } from "../../domain/suggest.js";
import { parsedLanguageOf } from "../../graph/languages.js";
import { foldersAbove, joined } from "../../domain/paths.js";
import type { Component, ContractRule } from "./contract-schema.js";
import { type Contract, ruleName } from "./contract.js";
import type { Place } from "./edited-file.js";
import { CONTRACT_FILE } from "./files.js";
import type { Layout } from "./layout.js";

interface DeadEntry {
  place: Place;
  owner: string;
  problem: string;
  /** The id or folder that it may be a slip for. */
  entry?: string;
}

/** The parts of a contract that match nothing. They guard nothing, so they must not pass, and no baseline covers them. */
export function deadEntries(
  contract: Contract,
  layout: Layout,
  paths: readonly string[],
): Observation[] {
  const claims = paths
    .filter((path) => layout.ownersOf(path).length > 0)
    .flatMap((path) => layout.ownersOf(path).map((id) => ({ id, path })));
  const claimsById = groupBy(claims, ({ id }) => id);
  const ownedBy = ({ id }: Component): string[] =>
    claimsById.get(id)?.map(({ path }) => path) ?? [];
  const dead = [
    ...contract.components.flatMap((component, index) =>
      inComponent(component, index, ownedBy(component), paths),
    ),
    ...contract.rules.flatMap((rule, index) => inRule(rule, index, layout, paths)),
  ];
  return dead.map(({ place, owner, problem, entry }) => {
    const typed = entry?.replace(/\/\*\*.*/, "");
    const near =
      typed &&
      nearest(typed, [
        ...contract.components.map(({ id }) => id),
        ...unique(paths.flatMap(foldersAbove)),
        ...paths,
      ]);
    return {
      kind: "matches-nothing",
      severity: "error",
      path: CONTRACT_FILE,
      line: contract.file.lineOf(place),
      subject: `${owner}: ${problem}`,
      message: `${owner}: ${problem}.`,
      remedy: `${near && near !== typed ? `Did you mean ${near}? ` : ""}Correct it or remove it. Paths start at the repository's root.`,
    };
  });
}

function inComponent(
  component: Component,
  index: number,
  owned: readonly string[],
  paths: readonly string[],
): DeadEntry[] {
  const owner = `Component ${component.id}`;
  const unmatched = (
    key: "paths" | "public",
    among: readonly string[],
    what: string,
  ): DeadEntry[] =>
    (component[key] ?? []).flatMap((entry, at) => {
      const matches = pathMatcher([entry]);
      if (owned.some(matches) || among.some(matches)) return [];
      return [
        {
          place: ["components", index, key, at],
          owner,
          entry,
          problem: `"${entry}" in ${key} matches ${what}`,
        },
      ];
    });
  const lost = unmatched("paths", paths, "no file");
  if (owned.length > 0) return [...lost, ...unmatched("public", [], "none of its files")];
  return lost.length > 0
    ? lost
    : [{ place: ["components", index], owner, problem: "all of its files are excluded" }];
}

function inRule(
  rule: ContractRule,
  index: number,
  layout: Layout,
  paths: readonly string[],
): DeadEntry[] {
  const dead = (problem: string, place: Place = [], entry?: string): DeadEntry => ({
    place: ["rules", index, ...place],
    owner: `Rule ${ruleName(rule)}`,
    problem,
    entry,
  });
  const lost = selectorsOf(rule).flatMap(([place, selector = []]) =>
    selector.flatMap((entry, at) =>
      layout.component(entry) || paths.some(pathMatcher([entry]))
        ? []
        : [
            dead(
              `"${entry}" in ${place[0]} is no component and matches no file`,
              [...place, at],
              entry,
            ),
          ],
    ),
  );
  if (lost.length > 0) return lost;
  if (rule.kind === "root-layout") {
    const root = joined(rule.root);
    const isFolder = root === "" || paths.some((path) => path.startsWith(`${root}/`));
    return isFolder ? [] : [dead(`its root, "${rule.root}", is no folder`, ["root"], rule.root)];
  }
  if (rule.kind === "sibling-isolation") {
    const members = unique(paths.map(layout.memberFinder(rule))).filter(Boolean);
    if (members.length < 2) return [dead("it has fewer than two members", ["members"])];
  }
  const isBound = layout.boundBy({ ...rule, allowedSources: [] });
  return paths.some((path) => parsedLanguageOf(path) && isBound(path))
    ? []
    : [dead("it covers no source file")];
}

function selectorsOf(rule: ContractRule): [Place, string[] | undefined][] {
  const lists = ["source", "target", "members", "allowedSources"] as const;
  const fields: Partial<Record<(typeof lists)[number], string[]>> = rule;
  const layers = rule.kind === "layer-order" ? rule.layers : [];
  return [
    ...lists.map((key): [Place, string[] | undefined] => [[key], fields[key]]),
    ...layers.map((layer, at): [Place, string[]] => [["layers", at], layer]),
  ];
}
