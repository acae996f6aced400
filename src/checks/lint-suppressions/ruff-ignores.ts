import { unique } from "../../domain/collections.js";
import type { Gap } from "../../domain/outcome.js";
import { folderOf, joined } from "../../domain/paths.js";
import { decodeText } from "../../domain/text.js";
import { findLosses, type Search } from "../../repo/history/losses.js";
import { pinpoint } from "../../repo/history/pinpoint.js";
import type { CheckContext } from "../check.js";
import type { FileText } from "../shared/text-files.js";
import type { Linter } from "./linters.js";
import { isRuffSettings, selectorsOf, SELECTS_BY_FLAG } from "./ruff.js";
import { type Departure, LACKS_SETTINGS, type Setup } from "./setup.js";

const DEFAULTS = ["E4", "E7", "E9", "F"];

export interface RuffIgnores {
  /** Whether Ruff's settings ignore a code, and nothing else obeys a comment that names it. */
  has: (linter: Linter, code: string) => boolean;
  /** For each code, the change to the settings after which it was no longer on. */
  departuresOf: (codes: string[]) => Promise<Map<string, Departure>>;
}

export function ruffIgnores(context: CheckContext, setup: Setup, gaps: Gap[]): RuffIgnores {
  // With several settings files, or a flag, another run may still have the rule.
  const [settings, ...more] = setup.files.filter(isRuffSettings);
  const isOnly = more.length === 0 && !setup.files.some(({ text }) => SELECTS_BY_FLAG.test(text));
  const stateNow = settings && isOnly ? statesIn(settings) : undefined;
  const folder = folderOf(settings?.path ?? "");
  const paths = ["pyproject.toml", "ruff.toml", ".ruff.toml"].map((name) => joined(folder, name));
  return {
    has: ({ words, others = [] }, code) =>
      words.includes("ruff") &&
      stateNow?.(code) === "ignored" &&
      [...words, ...others].every((word) => word === "ruff" || !setup.has(word)),
    departuresOf: async (codes) => {
      if (codes.length === 0) return new Map();
      const search: Search<true> = {
        name: "ruff-rules",
        key: JSON.stringify([folder, unique(codes).sort()]),
        covers: (path) => paths.includes(path),
        read: (path, bytes) => {
          const stateOf = statesIn({ path, text: decodeText(bytes) });
          return new Map(codes.filter((it) => stateOf?.(it) === "on").map((it) => [it, true]));
        },
      };
      const { losses, isComplete } = await findLosses(context, search);
      if (!isComplete && !gaps.includes(LACKS_SETTINGS)) gaps.push(LACKS_SETTINGS);
      const newest = unique(codes).flatMap((code) => losses.find(({ key }) => key === code) ?? []);
      const exact = isComplete ? await pinpoint(context, search, newest) : [];
      return new Map(exact.map(({ key, path, commit }) => [key, { path, commit, folder }]));
    },
  };
}

/** What a settings file does with each code. Undefined if it is not Ruff's, or builds on another. */
function statesIn(file: FileText): ((code: string) => "on" | "ignored" | undefined) | undefined {
  if (!isRuffSettings(file)) return undefined;
  const own = file.path.endsWith("ruff.toml")
    ? /^(?:\[lint\]|(?!\[))/
    : /^\[tool\.ruff(?:\.lint)?\]/;
  const text = file.text
    .replace(/#.*/g, "")
    .split(/^[ \t]*(?=\[+[\w.-])/m)
    .filter((table) => own.test(table))
    .join("\n");
  if (/^\s*extend\s*=/m.test(text)) return undefined;
  const listed = (key: string): string[] | undefined => {
    const list = new RegExp(`^\\s*(?:lint\\.)?${key}\\s*=\\s*\\[([^\\]]*)`, "m").exec(text)?.[1];
    return list === undefined ? undefined : (list.match(/[A-Z]+\d*/g) ?? []);
  };
  const on = [...(listed("select") ?? DEFAULTS), ...(listed("extend-select") ?? [])];
  const off = [...(listed("ignore") ?? []), ...(listed("extend-ignore") ?? [])];
  const external = listed("external") ?? [];
  return (code) => {
    if (external.some((it) => code.startsWith(it))) return undefined;
    // The most specific selector decides, and `ignore` wins a tie.
    const decisive = ["ALL", ...selectorsOf(code)].findLast(
      (it) => on.includes(it) || off.includes(it),
    );
    return decisive === undefined ? undefined : off.includes(decisive) ? "ignored" : "on";
  };
}
