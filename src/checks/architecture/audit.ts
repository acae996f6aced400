import { groupBy, unique } from "../../domain/collections.js";
import type { Observation } from "../../domain/finding.js";
import type { Gap } from "../../domain/outcome.js";
import { count, listSome } from "../../domain/text.js";
import { importGaps, languageGaps, parseGaps } from "../../graph/gaps.js";
import { codeGraph, type GraphOptions, type SourceFile } from "../../graph/graph.js";
import { isOtherLanguage, parsedLanguageOf } from "../../graph/languages.js";
import { folderOf } from "../../domain/paths.js";
import type { Repo } from "../../repo/repo.js";
import { componentViolations } from "./component-rules.js";
import type { ContractRule } from "./contract-schema.js";
import { type Contract, ruleName } from "./contract.js";
import { deadEntries } from "./dead-entries.js";
import {
  completeAssignment,
  forbiddenConstruct,
  maxFileLines,
  rootLayout,
  typePlacement,
} from "./file-rules.js";
import {
  externalScope,
  forbiddenDependency,
  importsOfPackages,
  layerOrder,
  siblingIsolation,
  acyclicFiles,
} from "./import-rules.js";
import { Layout } from "./layout.js";
import type { Breach, Violation } from "./violation.js";

/** The code held against the contract, before any baseline. */
export interface Audit {
  layout: Layout;
  /** The source files that a component owns or a rule covers. */
  files: SourceFile[];
  violations: Violation[];
  /** What is wrong with the contract itself. */
  faults: Observation[];
  gaps: Gap[];
  notes: string[];
}

export async function audit(
  repo: Repo,
  contract: Contract,
  options: Omit<GraphOptions, "include">,
): Promise<Audit> {
  const layout = new Layout(contract);
  const paths = await repo.files();
  const readers = contract.rules
    .filter(({ kind }) => kind !== "root-layout")
    .map((rule) => layout.boundBy(rule));
  const include = (path: string): boolean =>
    layout.ownersOf(path).length > 0 || readers.some((binds) => binds(path));
  const files = await codeGraph(repo, { ...options, include });
  const ruleViolations = contract.rules.flatMap((rule) =>
    breachesOf(rule, layout, files, paths).map((breach) => ({
      ...breach,
      rule: ruleName(rule),
      kind: rule.kind,
      rationale: rule.rationale,
    })),
  );
  const outside = paths.filter(
    (path) =>
      parsedLanguageOf(path) && !layout.isExcluded(path) && layout.ownersOf(path).length === 0,
  );
  return {
    layout,
    files,
    violations: [...componentViolations(layout, files), ...ruleViolations],
    faults: deadEntries(contract, layout, paths),
    gaps: [
      ...parseGaps(files),
      ...importGaps(files),
      ...languageGaps(paths.filter(isOtherLanguage).filter(include)),
      ...ownershipGaps(layout, files),
    ],
    notes: [
      `Checked ${count(files.length, "source file")} against ${count(contract.components.length, "component")} and ${count(contract.rules.length, "rule")}.`,
      ...(outside.length > 0 && !contract.rules.some(({ kind }) => kind === "complete-assignment")
        ? [`No component owns ${count(outside.length, "source file")}: ${listSome(outside, 3)}.`]
        : []),
      ...unusedPackageNotes(contract, files),
    ],
  };
}

function breachesOf(
  rule: ContractRule,
  layout: Layout,
  all: SourceFile[],
  paths: readonly string[],
): Breach[] {
  const binds = layout.boundBy(rule);
  const files = all.filter(({ path }) => binds(path));
  switch (rule.kind) {
    case "complete-assignment":
      return completeAssignment(files, layout);
    case "forbidden-dependency":
      return forbiddenDependency(rule, files, layout);
    case "sibling-isolation":
      return siblingIsolation(rule, files, layout);
    case "layer-order":
      return layerOrder(rule, files, layout);
    case "acyclic-files":
      return acyclicFiles(rule, files);
    case "external-dependency-scope":
      return externalScope(rule, files);
    case "root-layout":
      return rootLayout(rule, paths.filter(binds));
    case "type-placement":
      return typePlacement(rule, files);
    case "forbidden-construct":
      return forbiddenConstruct(rule, files);
    case "max-file-lines":
      return maxFileLines(rule, files);
  }
}

function ownershipGaps(layout: Layout, files: SourceFile[]): Gap[] {
  const shared = files
    .filter(({ path }) => layout.ownersOf(path).length > 1)
    .map(({ path }) => ({
      path,
      message: `Imports to and from ${path} were not held to requires and public, as it has two owners.`,
    }));
  const goPackages = groupBy(
    files.filter(({ language }) => language === "go"),
    ({ path }) => folderOf(path),
  );
  const split = [...goPackages].flatMap(([folder, members]) => {
    const owners = unique(members.flatMap(({ path }) => layout.ownerOf(path) ?? []));
    if (owners.length < 2) return [];
    const message = `The Go package in ${folder || "."}/ is split between ${listSome(owners)}. Its files use each other with no import, so that boundary was not checked.`;
    return [{ path: members[0]?.path, message }];
  });
  return [...shared, ...split];
}

// It may be a ban that holds, or a slip that would never match.
function unusedPackageNotes({ rules }: Contract, files: SourceFile[]): string[] {
  return rules.flatMap((rule) => {
    if (rule.kind !== "external-dependency-scope") return [];
    const unused = rule.dependency.filter(
      (name) => files.flatMap(importsOfPackages([name])).length === 0,
    );
    return unused.map(
      (name) =>
        `Rule ${ruleName(rule)}: no file that was read imports ${name}. A package goes by the name in its import.`,
    );
  });
}
