import picomatch from "picomatch";
import { listSome } from "../../domain/text.js";
import { foldersAbove } from "../../domain/paths.js";
import { shortestPath, tangles } from "../../graph/cycles.js";
import { edgesOf } from "../../graph/dependencies.js";
import type {
  ExternalImport,
  InternalImport,
  SourceFile,
  UnresolvedImport,
} from "../../graph/graph.js";
import type { RuleOf } from "./contract-schema.js";
import type { Layout } from "./layout.js";
import type { Breach } from "./violation.js";

type Judge = (
  from: string,
  to: string,
  imported: InternalImport,
) => Pick<Breach, "message" | "remedy"> | undefined;

/** One breach for each import against which `judge` has something to say. */
function judgeImports(
  files: SourceFile[],
  { allowTypeOnly }: { allowTypeOnly: boolean },
  judge: Judge,
): Breach[] {
  return files.flatMap(({ path, imports }) =>
    imports.flatMap((imported) => {
      const { line, specifier, target, typeOnly } = imported;
      if (typeOnly && allowTypeOnly) return [];
      const verdict = imported.files.map((to) => judge(path, to, imported)).find(Boolean);
      const evidence = `${specifier} resolves to ${target}.`;
      return verdict ? [{ path, line, subject: target, evidence, ...verdict }] : [];
    }),
  );
}

export function forbiddenDependency(
  rule: RuleOf<"forbidden-dependency">,
  files: SourceFile[],
  layout: Layout,
): Breach[] {
  const isTarget = layout.select(rule.target);
  // Where the source covers the target, the target's own files may still import each other.
  return judgeImports(files, rule, (from, to, { target }) =>
    isTarget(to) && !isTarget(from)
      ? {
          message: `${target} is imported here, and ${listSome(rule.source)} must not depend on ${listSome(rule.target)}.`,
          remedy: "Remove the import, or move this code to where it is allowed.",
        }
      : undefined,
  );
}

export function acyclicFiles(rule: RuleOf<"acyclic-files">, files: SourceFile[]): Breach[] {
  const edges = edgesOf(
    files.flatMap(({ path: from, imports }) =>
      imports.flatMap((it) =>
        it.typeOnly && rule.allowTypeOnly ? [] : it.files.map((to) => ({ from, to })),
      ),
    ),
  );
  const circleOf = new Map(
    tangles(edges).flatMap((circle) => circle.map((path) => [path, circle])),
  );
  return judgeImports(files, rule, (from, to) =>
    from !== to && circleOf.get(from)?.includes(to)
      ? {
          message: `Files import each other in a circle: ${[from, ...shortestPath(edges, to, from)].join(" → ")}.`,
          remedy: "Move what they share into a file that imports none of them.",
        }
      : undefined,
  );
}

export function siblingIsolation(
  rule: RuleOf<"sibling-isolation">,
  files: SourceFile[],
  layout: Layout,
): Breach[] {
  const memberOf = layout.memberFinder(rule);
  return judgeImports(files, rule, (from, to, { target }) => {
    const [own, other] = [memberOf(from), memberOf(to)];
    if (other === undefined || other === own) return undefined;
    return {
      message: `${own} imports ${target} from its sibling ${other}.`,
      remedy: "Move what they share out of both, or have their caller pass it in.",
    };
  });
}

export function layerOrder(
  rule: RuleOf<"layer-order">,
  files: SourceFile[],
  layout: Layout,
): Breach[] {
  const layerOf = layout.layerFinder(rule);
  const nameOf = (layer: number): string => listSome(rule.layers[layer] ?? []);
  return judgeImports(files, rule, (from, to, { target }) => {
    const [own, other] = [layerOf(from), layerOf(to)];
    if (other === -1 || other >= own) return undefined;
    return {
      message: `The layer ${nameOf(own)} imports ${target} from the layer ${nameOf(other)}, which is above it.`,
      remedy: "Move what is needed down, or have the upper layer pass it in.",
    };
  });
}

/** A file's imports of the packages that match these names. A package that nothing declares is still that package. */
export function importsOfPackages(
  names: readonly string[],
): (file: SourceFile) => (ExternalImport | UnresolvedImport)[] {
  const matches = picomatch(
    names.map((name) => name.replace(/^node:/, "")),
    { nocase: true, nonegate: true },
  );
  return ({ externals, unresolved, language }) =>
    [...externals, ...unresolved].filter(({ package: name, specifier }) => {
      if (name === undefined) return false;
      const [written, separator] = [
        specifier.replace(/^node:/, ""),
        language === "python" ? "." : "/",
      ];
      const path = written.replaceAll(separator, "/");
      return [name, path, ...foldersAbove(path)].some((part) =>
        matches(part.replaceAll("/", separator)),
      );
    });
}

export function externalScope(
  rule: RuleOf<"external-dependency-scope">,
  files: SourceFile[],
): Breach[] {
  const scopedImports = importsOfPackages(rule.dependency);
  const allowed = listSome(rule.allowedSources);
  return files.flatMap((file) =>
    scopedImports(file)
      .filter(({ typeOnly }) => !(typeOnly && rule.allowTypeOnly))
      .map(({ specifier, line }) => ({
        path: file.path,
        line,
        subject: specifier,
        message: `${specifier} is imported here, and ${allowed ? `only ${allowed} may use it` : "it must not be"}.`,
        remedy: allowed ? `Reach it through ${allowed}.` : "Remove the import.",
      })),
  );
}
