import { groupBy } from "../../domain/collections.js";
import { InputError } from "../../domain/errors.js";
import type { Observation } from "../../domain/finding.js";
import type { Gap } from "../../domain/outcome.js";
import { suggest } from "../../domain/suggest.js";
import { crossings } from "../../graph/dependencies.js";
import type { Audit } from "./audit.js";
import { mayImport } from "./component-rules.js";
import type { Component, ContractRule } from "./contract-schema.js";

export interface Dependency {
  from: string;
  to: string;
  imports: number;
  /** `requires` allows it. */
  allowed: boolean;
}

/** The contract and how the code stands to it, for a reader with little room. */
export interface View {
  schemaVersion: 1;
  /** Of the whole contract, whichever component is shown. */
  summary: { findings: number; notChecked: number };
  components: (Component & { files: number })[];
  dependencies: Dependency[];
  rules: ContractRule[];
  findings: Pick<Observation, "kind" | "path" | "line" | "message">[];
  notChecked: Gap[];
}

/** With `only`, what bears on that component: its neighbours, and the rules and findings of its files. */
export function viewOf(
  { layout, files, gaps }: Audit,
  findings: Observation[],
  only?: string,
): View {
  const { components, rules } = layout.contract;
  if (only !== undefined && !layout.component(only)) {
    throw new InputError(
      `The contract has no component "${only}".`,
      suggest(
        only,
        components.map(({ id }) => id),
      ),
    );
  }
  const isShown = (id: string): boolean => only === undefined || id === only;
  const isInside = ({ path = "" }: { path?: string }): boolean =>
    only === undefined || layout.ownersOf(path).includes(only);
  const ownPaths = files.filter(isInside).map(({ path }) => path);
  const between = crossings(files, layout.ownerOf).filter(
    ({ from, to }) => isShown(from) || isShown(to),
  );
  return {
    schemaVersion: 1,
    summary: { findings: findings.length, notChecked: gaps.length },
    components: components
      .filter(({ id }) => isShown(id))
      .map((component) => ({
        ...component,
        files: files.filter(({ path }) => layout.ownersOf(path).includes(component.id)).length,
      })),
    dependencies: [...groupBy(between, ({ from }) => from)].flatMap(([from, outgoing]) =>
      [...groupBy(outgoing, ({ to }) => to)].map(([to, imports]) => ({
        from,
        to,
        imports: imports.length,
        allowed: mayImport(layout, { from, to }),
      })),
    ),
    rules: rules.filter((rule) => only === undefined || ownPaths.some(layout.boundBy(rule))),
    findings: findings
      .filter(isInside)
      .map(({ kind, path, line, message }) => ({ kind, path, line, message })),
    notChecked: gaps.filter(isInside),
  };
}
