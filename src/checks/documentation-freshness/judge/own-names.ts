import { nameOf } from "../../../domain/paths.js";
import { readRemote } from "../../../repo/head.js";
import type { Evidence } from "../claim-kind.js";
import { isSource } from "../documents.js";
import type { Loss } from "./losses.js";
import { projectOf } from "./project.js";

/**
 * Drops the mere uses of names that may be a dependency's. A name is the project's own if it starts with the
 * project's name, or if it is a setting that starts like one of `known`, the documented names that the code has.
 */
export async function withoutOthersNames(
  losses: ReadonlyMap<string, Loss[]>,
  known: readonly string[],
  evidence: Evidence,
): Promise<ReadonlyMap<string, Loss[]>> {
  if (![...losses.values()].flat().some(({ kind }) => kind === "use")) return losses;
  const { packages, programs, dependencies } = projectOf(evidence);
  const repository = (await readRemote(evidence.tree.repo))?.repository ?? [];
  const prefixes = [...packages, ...programs]
    .filter((name) => !name.startsWith("@"))
    .concat(repository)
    .map((name) => `${nameOf(name).toLowerCase().replaceAll("-", "_")}_`);
  const families = new Set(known.filter((name) => name.includes("_")).map(firstWord));
  const isDependency = (word: string): boolean =>
    dependencies.some((one) => [one, one.replaceAll("-", "")].join().split(/\W/).includes(word));
  const isOwn = ({ name, path, source }: Loss): boolean => {
    // A string, such as a metric's name, may now be joined from its parts.
    if (/[a-z]/.test(name) && new RegExp(`["'\`].*${name}`).test(source)) return false;
    if (prefixes.some((prefix) => name.toLowerCase().startsWith(prefix))) return true;
    const isSetting = !/[a-z]/.test(name) && !isSource(path);
    return (
      isSetting && families.has(firstWord(name)) && !isDependency(firstWord(name).toLowerCase())
    );
  };
  return new Map(
    [...losses].flatMap(([name, all]) => {
      const kept = all.filter((loss) => loss.kind !== "use" || isOwn(loss));
      return kept.length > 0 ? [[name, kept] as const] : [];
    }),
  );
}

function firstWord(name: string): string {
  return name.slice(0, name.indexOf("_"));
}
