import { type Node, parseTree } from "jsonc-parser";
import { isObject } from "../domain/json.js";
import { lineAt } from "../domain/text.js";
import type { Repo } from "./repo.js";
import { readOrNote } from "./unread.js";

/** Undefined for a package.json that is missing or damaged, which no package manager would use. */
export function readPackageJson(repo: Repo, path: string): Record<string, unknown> | undefined {
  return parsePackageJson(readOrNote(repo, path, []) ?? "");
}

export function parsePackageJson(text: string): Record<string, unknown> | undefined {
  try {
    const data: unknown = JSON.parse(text);
    return isObject(data) ? data : undefined;
  } catch {
    return undefined;
  }
}

/** One table of a package.json, such as `scripts`. */
export function sectionOf(repo: Repo, path: string, name: string): Record<string, unknown> {
  const section = readPackageJson(repo, path)?.[name];
  return isObject(section) ? section : {};
}

export interface Entry {
  section: string;
  name: string;
  value: string;
  line: number;
}

/** The entries of a package.json's sections, such as `scripts`, with their lines. */
export function entriesOf(text: string, sections: RegExp): Entry[] {
  let [line, counted] = [1, 0];
  return sectionsOf(text, sections)
    .flatMap(({ children = [] }) => children)
    .map(({ children: [key, value] = [], offset, parent }) => {
      line += lineAt(text.slice(counted, offset), offset) - 1;
      counted = offset;
      const section = String(parent?.parent?.children?.[0]?.value);
      return { section, name: String(key?.value), value: String(value?.value), line };
    });
}

/** A package.json with its scripts blanked, and its line numbers kept. */
export function withoutScripts(text: string): string {
  const [scripts] = sectionsOf(text, /^scripts$/);
  if (!scripts) return text;
  const [start, end] = [scripts.offset, scripts.offset + scripts.length];
  return text.slice(0, start) + blanked(text.slice(start, end)) + text.slice(end);
}

export function blanked(text: string): string {
  return text.replace(/[^\n]+/g, "");
}

function sectionsOf(text: string, names: RegExp): Node[] {
  try {
    return (parseTree(text)?.children ?? []).flatMap(({ children: [key, value] = [] }) =>
      value?.type === "object" && names.test(String(key?.value)) ? [value] : [],
    );
  } catch {
    // It is nested too deep to be a manifest, so it declares nothing.
    return [];
  }
}
