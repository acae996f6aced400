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
