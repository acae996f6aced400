import { groupBy } from "../../domain/collections.js";
import type { Gap } from "../../domain/outcome.js";
import { lineCount } from "../../domain/text.js";
import type { Repo } from "../../repo/repo.js";
import { sum } from "../evidence.js";
import { isSource, type Stack, stackOf } from "../project-files.js";
import { openTree, type Tree } from "../tree.js";

export interface TextFile {
  path: string;
  text: string;
  /** Where `text` starts, when it is only a part of the file. */
  firstLine?: number;
}

export interface SourceFile extends TextFile {
  stack: Stack;
  lines: number;
}

/** The product's own code: no tests, examples, links, or vendored, generated or empty files. */
export async function sourcesOf(tree: Tree): Promise<SourceFile[]> {
  const { sources, gaps } = await tree.repo.shared(readSources);
  const isNew = ({ path = "" }: Gap): boolean =>
    tree.inScope(path) && !tree.gaps.some((gap) => gap.path === path);
  tree.gaps.push(...gaps.filter(isNew));
  return sources.filter(({ path }) => tree.inScope(path));
}

async function readSources(repo: Repo): Promise<{ sources: SourceFile[]; gaps: Gap[] }> {
  const { files, read, gaps } = await openTree(repo);
  const sources = files
    .filter((path) => isSource(repo, path))
    .flatMap((path) => {
      const stack = stackOf(path);
      const text = repo.kindOf(path) === "file" ? read(path) : undefined;
      if (!stack || !text?.trim() || !isSource(repo, path, text)) return [];
      return [{ path, text, stack, lines: lineCount(text) }];
    });
  return { sources, gaps };
}

export function linesIn(files: readonly SourceFile[]): number {
  return sum(files.map(({ lines }) => lines));
}

const MATERIAL_LINES = 500;

/** The stacks with at least 500 lines, the largest first. A repository with none that large keeps them all. */
export function mainStacks(sources: readonly SourceFile[]): Map<Stack, SourceFile[]> {
  const stacks = [...groupBy(sources, ({ stack }) => stack)].sort(
    ([, a], [, b]) => linesIn(b) - linesIn(a),
  );
  const material = stacks.filter(([, files]) => linesIn(files) >= MATERIAL_LINES);
  return new Map(material.length > 0 ? material : stacks);
}

export function stackName(stack: Stack): string {
  return stack === "JavaScript" ? "JavaScript and TypeScript" : stack;
}
