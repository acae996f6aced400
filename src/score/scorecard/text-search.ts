import type { Evidence } from "../../domain/score.js";
import { clip, foldSpace, lineAt } from "../../domain/text.js";
import { isAside } from "../project-files.js";
import type { Tree } from "../tree.js";
import type { TextFile } from "./sources.js";

export interface Match {
  path: string;
  line: number;
  groups: RegExpExecArray;
}

/** The project's own files with such a path, less their comment lines. */
export function settingsFiles(
  { repo, files, read }: Tree,
  paths: Pick<RegExp, "test">,
): TextFile[] {
  return files
    .filter((path) => paths.test(path) && !isAside(repo, path))
    .map((path) => ({ path, text: withoutComments(read(path) ?? "") }));
}

/** Empties each line that is only a comment, and keeps line numbers. */
export function withoutComments(text: string): string {
  return text.replace(/^[ \t]*(?:#(?!\[)|\/\/|\/\*|\*(?:[ /]|$)).*/gm, "");
}

export function firstMatch(files: readonly TextFile[], pattern: RegExp): Match | undefined {
  for (const { path, text, firstLine = 1 } of files) {
    const groups = pattern.exec(text);
    if (groups) return { path, line: firstLine - 1 + lineAt(text, groups.index), groups };
  }
  return undefined;
}

/** A match as evidence: what it shows, then the words that matched. */
export function cited({ path, line, groups }: Match, shows: string): Evidence {
  return { path, line, message: `${shows}: ${clip(foldSpace(groups[0]), 80)}` };
}
