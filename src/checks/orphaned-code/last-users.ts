import { groupBy } from "../../domain/collections.js";
import type { Gap } from "../../domain/outcome.js";
import { folderOf, joined, nameOf } from "../../domain/paths.js";
import { WordSet } from "../../domain/word-set.js";
import { codeOnly } from "../../repo/comments/code.js";
import { fileKinds, NOT_MAINTAINED } from "../../repo/file-kinds.js";
import { revisionBefore } from "../../repo/history/context.js";
import { lineAround } from "../../repo/history/literals.js";
import { findLosses, type Loss, type Search } from "../../repo/history/losses.js";
import type { Log } from "../../repo/history/log.js";
import { pinpoint } from "../../repo/history/pinpoint.js";
import { readLog } from "../../repo/history/read-log.js";
import { versionsOf } from "../../repo/history/versions.js";
import type { CheckContext } from "../check.js";
import { oldTexts } from "../shared/old-texts.js";
import { type FileText, textOf } from "../shared/text-files.js";
import { definitionsIn, familyOf, moduleOf, roleOf, wholeName } from "./definitions.js";
import { useAtHome } from "./own-mentions.js";
import { canReach, modulesIn } from "./reach.js";
import type { Unnamed } from "./unnamed.js";

export interface LastUse extends Loss<string> {
  /** The user's imports lead to the definition. */
  isReached: boolean;
  /** The file that defines it, while it still had this user. */
  textInUse: string;
}

/** The last use of each name and the last import of each file. A loss's key is the name or the path. */
export async function lastUsers(
  context: CheckContext,
  { names, files }: Unnamed,
  gaps: Gap[],
): Promise<LastUse[]> {
  const homes = new Map(names.map(({ name, path }) => [name, path]));
  const repeated = new Set(names.filter((it) => it.isRepeated).map(({ name }) => name));
  const byStem = groupBy(files, (path) => moduleOf(path).stem);
  const words = new WordSet([...homes.keys(), ...byStem.keys()]);
  const families = new Set([...homes.values(), ...files].map(familyOf));
  const kinds = fileKinds(context.repo);
  const userFamily = (path: string): ReturnType<typeof familyOf> =>
    familyOf(path.replace(/\.(?:vue|svelte|astro)$/, ".js"));
  const log = await readLog(context);
  const search: Search<string> = {
    name: "users",
    key: JSON.stringify([[...homes].sort(), files.toSorted(), [...repeated].sort()]),
    covers: (path) => families.has(userFamily(path)) && !kinds.isAny(path, NOT_MAINTAINED),
    read: (path, bytes) => {
      const uses = new Map<string, string>();
      const family = userFamily(path);
      const namesakes = new Set<string>();
      for (const { word, offset } of words.findIn(bytes)) {
        const line = lineAround(bytes, offset).text.trimEnd();
        const home = homes.get(word);
        const role =
          home && family && familyOf(home) === family ? roleOf(line, word, family) : undefined;
        // A file that has its own thing of this name is no user of ours.
        if (role === "defines" && !isOrWas(log, path, home ?? "")) namesakes.add(word);
        const keys = [
          ...(role === "uses" ? [word] : []),
          ...(byStem.get(word) ?? []).filter(
            (file) => familyOf(file) === family && imports(path, line, file),
          ),
        ];
        // A list of exports comes last, and is not the use to show.
        for (const key of keys)
          if (!repeated.has(key) || !uses.has(key)) uses.set(key, line.trim().slice(0, 200));
      }
      for (const word of namesakes) uses.delete(word);
      // In its own file, a list of exports or its own body may be all that named it.
      if (
        [...uses.keys()].some((key) => homes.has(key) && isOrWas(log, path, homes.get(key) ?? ""))
      ) {
        const text = textOf(bytes);
        for (const it of definitionsIn(path, text))
          if (uses.has(it.name) && useAtHome(text, it) !== "used") uses.delete(it.name);
      }
      return uses;
    },
  };
  const found = await findLosses(context, search);
  const newest = [...groupBy(found.losses, ({ key }) => key).values()].flatMap((group) =>
    group.slice(0, 1),
  );
  if (found.isComplete)
    return ofThisDefinition(context, await pinpoint(context, search, newest), homes, gaps);
  gaps.push({
    message: "This clone lacks old versions of files, so their former users are not known.",
  });
  return [];
}

/** Whether `path` is `home`, or a file of its name that was gone by the time that `home` appeared. */
function isOrWas(log: Log, path: string, home: string): boolean {
  if (path === home) return true;
  if (nameOf(path) !== nameOf(home)) return false;
  const last = log.changesTo(path).find(({ commit }) => commit.isMainline);
  const added = log.changesTo(home).find((it) => it.commit.isMainline && it.status === "added");
  return !added || (last?.status === "deleted" && last.commit.rank >= added.commit.rank);
}

function imports(from: string, line: string, file: string): boolean {
  if (/^\s*(?:\/\/|\/?\*|#)/.test(line)) return false;
  const { id, stem } = moduleOf(file);
  const endsIn = (tail: string): boolean => `/${id}`.endsWith(`/${tail}`);
  if (familyOf(file) === "python") {
    const [, dots = "", source = "", plain] =
      /^\s*(?:from (\.*)([\w.]*) import|import ([\w., ]+))/.exec(line) ?? [];
    const bases = (plain ? modulesIn(plain) : [source]).map((it) => it.replaceAll(".", "/"));
    const [base = ""] = bases;
    const targets = plain ? bases : [base, joined(base, stem)];
    const above = joined(folderOf(from), "../".repeat(Math.max(0, dots.length - 1)));
    return (
      (dots || base) !== "" &&
      targets.some(
        (it) =>
          joined(above, it) === id || (!dots && (it === id || (it.includes("/") && endsIn(it)))),
      )
    );
  }
  const written = /\b(?:from|import|require)\s*\(?["']([^"']+)/.exec(line)?.[1];
  const specifier = written?.replace(/\.[cm]?[jt]sx?$/, "").replace(/\/index$/, "") ?? "";
  if (specifier.startsWith(".")) return joined(folderOf(from), specifier) === id;
  // An alias such as `@/lib/x`, or a path from a base folder.
  return specifier.includes("/") && endsIn(specifier.replace(/^[@~#$]\w*\//, ""));
}

/** Leaves out a use from before the definition was written, which was a use of something else. */
async function ofThisDefinition(
  context: CheckContext,
  losses: Loss<string>[],
  homes: Map<string, string>,
  gaps: Gap[],
): Promise<LastUse[]> {
  const log = await readLog(context);
  const homeOf = ({ key }: Loss<string>): string => homes.get(key) ?? key;
  const before = ({ commit }: Loss<string>): string => revisionBefore(commit);
  const versions = await versionsOf(context, losses.map(homeOf));
  const homeThen = (loss: Loss<string>): string => {
    const rank = log.commit(loss.commit)?.rank ?? -1;
    const then = versions.get(homeOf(loss))?.find(({ commit }) => commit.rank > rank);
    return then?.path ?? homeOf(loss);
  };
  const wanted = losses.flatMap((loss) =>
    [homeThen(loss), loss.path].map((path) => `${before(loss)}:${path}`),
  );
  const texts = await oldTexts(context, wanted, gaps);
  return losses.flatMap((loss) => {
    const { key, path } = loss;
    const [home, isName] = [homeThen(loss), homes.has(key)];
    const textInUse = texts.get(`${before(loss)}:${home}`);
    if (!textInUse?.includes(isName ? key : "")) return [];
    const text = texts.get(`${before(loss)}:${path}`) ?? "";
    // Its text may show that the user was a bundle, whose names are those of many packages.
    if (fileKinds(context.repo).isAny(path, NOT_MAINTAINED, text)) return [];
    if (isName && isOnlyDocumented({ path, text }, key, path === home)) return [];
    return { ...loss, textInUse, isReached: !isName || canReach({ path, text }, key, home) };
  });
}

/** A line of a Python docstring looks like code when it is read alone. */
function isOnlyDocumented({ path, text }: FileText, name: string, definesIt: boolean): boolean {
  if (familyOf(path) !== "python" || text === "") return false;
  const mentions = codeOnly(path, text).match(new RegExp(wholeName(name), "g")) ?? [];
  return mentions.length <= (definesIt ? 1 : 0);
}
