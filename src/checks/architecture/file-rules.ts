import picomatch from "picomatch";
import { unique } from "../../domain/collections.js";
import { listSome } from "../../domain/text.js";
import type { SourceFile } from "../../graph/graph.js";
import { joined } from "../../domain/paths.js";
import type { RuleOf } from "./contract-schema.js";
import { CONTRACT_FILE } from "./files.js";
import type { Layout } from "./layout.js";
import type { Breach } from "./violation.js";

export function completeAssignment(files: SourceFile[], layout: Layout): Breach[] {
  return files
    .filter(({ path }) => layout.ownersOf(path).length === 0)
    .map(({ path }) => ({
      path,
      line: 1,
      subject: "no owner",
      message: `${path} belongs to no component.`,
      remedy: `Move it into a component, or add it to the paths of one in ${CONTRACT_FILE}.`,
    }));
}

/** `paths` are all the files under the root, source or not. */
export function rootLayout(rule: RuleOf<"root-layout">, paths: readonly string[]): Breach[] {
  const root = joined(rule.root);
  const isAllowed = picomatch(
    rule.allowedChildren.map((child) => joined(child) || "."),
    { dot: true },
  );
  const children = paths.map(
    (path) => path.slice(root.length).replace(/^\//, "").split("/")[0] ?? "",
  );
  return unique(children)
    .map((child) => ({ child, path: joined(root, child) }))
    .filter(({ child, path }) => child !== ".harness-gc" && !isAllowed(child) && !isAllowed(path))
    .map(({ child, path }) => ({
      path,
      line: paths.includes(path) ? 1 : undefined,
      subject: child,
      message: `${child} is not among the allowed children of ${root || "the root"}.`,
      remedy: `Move or remove it. Allowed: ${listSome(rule.allowedChildren, 20)}.`,
    }));
}

export function typePlacement(rule: RuleOf<"type-placement">, files: SourceFile[]): Breach[] {
  const isNamed = picomatch(rule.names);
  const allowed = listSome(rule.allowedSources);
  return files.flatMap(({ path, types }) =>
    types.flatMap(({ name, line, kinds }) => {
      const kind = kinds.find((own) => rule.typeKinds.includes(own));
      if (!kind || !isNamed(name)) return [];
      const message = `The ${kind} ${name} is declared ${allowed ? `outside ${allowed}` : "where none may be"}.`;
      return [
        {
          path,
          line,
          subject: name,
          message,
          remedy: `Move it ${allowed ? `to ${allowed}` : "elsewhere"}.`,
        },
      ];
    }),
  );
}

export function forbiddenConstruct(
  rule: RuleOf<"forbidden-construct">,
  files: SourceFile[],
): Breach[] {
  return files.flatMap(({ path, constructs }) =>
    constructs
      .filter(({ kind }) => rule.constructs.includes(kind))
      .map(({ kind, line, text }) => ({
        path,
        line,
        subject: kind,
        message: `The construct ${kind} is forbidden here.`,
        remedy: "Rewrite it without that construct.",
        evidence: text,
      })),
  );
}

export function maxFileLines(
  { maxLines }: RuleOf<"max-file-lines">,
  files: SourceFile[],
): Breach[] {
  return files
    .filter(({ lines }) => lines > maxLines)
    .map(({ path, lines }) => ({
      path,
      line: maxLines + 1,
      subject: "lines",
      weight: lines,
      message: `${path} has ${lines} lines, and the limit is ${maxLines}.`,
      remedy: "Split it into files that each have one job.",
    }));
}
