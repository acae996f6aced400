import { unique } from "../../../domain/collections.js";
import type { Evidence } from "../claim-kind.js";
import { absentFromProduct } from "./living-names.js";
import { projectOf } from "./project.js";

const PREFIXED = /^([A-Z\d]+)_([A-Z\d]+_[A-Z\d_]+)$/;

/**
 * For each variable that the code may put together, what follows its prefix there. `APP_TEMP_DIR` may be read as
 * `TEMP_DIR`, or bound to a setting called `temp_dir`, if the prefix is a string of its own or the project's name.
 */
export async function piecesInCode(
  names: readonly string[],
  evidence: Evidence,
): Promise<Map<string, string>> {
  const { tree, past } = evidence;
  const split = names.flatMap((name) => {
    const [, prefix, rest] = PREFIXED.exec(name) ?? [];
    if (prefix === undefined || rest === undefined) return [];
    const prefixes = [prefix, `${prefix}_`].flatMap((one) => [one, one.toLowerCase()]);
    return { name, prefixes, pieces: [rest, rest.toLowerCase()] };
  });
  const absent = await absentFromProduct(
    split.flatMap(({ prefixes, pieces }) => [...prefixes, ...pieces]),
    tree,
    past,
    "pieces",
    (word, code, offset) =>
      /_./.test(word) ||
      /^["'`]\w+["'`${%]$/.test(code.toString("latin1", offset - 1, offset + word.length + 1)),
  );
  return new Map(
    split.flatMap(({ name, prefixes, pieces }) => {
      const { programs, packages } = projectOf(evidence);
      const hasPrefix = prefixes.some(
        (one) => !absent.has(one) || programs.has(one) || packages.has(one),
      );
      const piece = pieces.find((one) => !absent.has(one));
      return hasPrefix && piece ? [[name, piece] as const] : [];
    }),
  );
}

/**
 * For each name that a string's interpolation may make, the fixed part: `_mail_body` in "#{kind}_mail_body".
 * The file that defined the name must still give the rest of it as a symbol or a string.
 */
export async function interpolatedInCode(
  lost: readonly { name: string; path: string }[],
  { tree, past }: Evidence,
): Promise<Map<string, string>> {
  const split = lost.flatMap(({ name, path }) => {
    const code = /^[a-z]+(_[a-z\d]+){2,}$/.test(name) ? (tree.read(path, []) ?? "") : "";
    return unique(code.match(/(?<=[ ([]:|["'])[a-z]\w+/g) ?? []).flatMap((given) => {
      const [before = "", after] = name.split(given);
      const isPart = after !== undefined && /(^|_)$/.test(before) && /^(_|$)/.test(after);
      return isPart && (before || after) ? { name, before, after } : [];
    });
  });
  const absent = await absentFromProduct(
    split.flatMap(({ before, after }) => [before, after].filter(Boolean)),
    tree,
    past,
    "interpolated",
    (word, code, offset) =>
      word.startsWith("_")
        ? code[offset - 1] === 0x7d
        : /^[#$]?\{/.test(code.toString("latin1", offset + word.length, offset + word.length + 2)),
  );
  return new Map(
    split
      .filter(({ before, after }) => !absent.has(before) && !absent.has(after))
      .map(({ name, before, after }) => [name, `${before}{…}${after}`]),
  );
}
