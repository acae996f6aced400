import { groupBy } from "../../domain/collections.js";
import type { Gap } from "../../domain/outcome.js";
import { WordSet } from "../../domain/word-set.js";
import { fileKinds, NOT_MAINTAINED } from "../../repo/file-kinds.js";
import { shortHash } from "../../repo/history.js";
import { eachFile, filesAt, type TreeEntry } from "../../repo/history/contents.js";
import { UNCOMMITTED } from "../../repo/history/context.js";
import { dateLines, type LinePart } from "../../repo/history/lines.js";
import { lastLeft } from "../../repo/history/literals.js";
import type { Loss } from "../../repo/history/losses.js";
import { languageOf } from "../../repo/languages.js";
import type { CheckContext } from "../check.js";
import { historyGap } from "../shared/coverage.js";
import { isSmallAndNew } from "../shared/project-age.js";
import { isForBundle, type Place } from "./reads.js";

/** What such a file leaves out, the framework takes from its own, which reads the same variables. */
const FRAMEWORK_SETTINGS = /(?:^|\/)config\/(?:[\w/]+\.(?:rb|exs)|\w+\.php)$/;
/** An entry stays the same one when its value changes. */
const ENTRY_NAME: LinePart = { name: "variable", of: (line) => line.replace(/ ?=.*/, "") };

const kind = "unread-variable";
const LACKS_CODE: Gap = {
  kind,
  message: "This clone lacks old versions of files, so a variable's former readers are not known.",
};

export function readersGap(history: "shallow" | "none"): Gap {
  return { ...historyGap(history, "Whether a variable has lost its readers"), kind };
}

/** For each entry that was listed for the project's own code, the change that took out the last read of it. */
export async function lastReaders(
  context: CheckContext,
  entries: Place[],
  gaps: Gap[],
): Promise<Map<string, string>> {
  if (entries.length === 0) return new Map();
  const history = await context.repo.history();
  if (history !== "full") {
    if (!(await isSmallAndNew(context))) gaps.push(readersGap(history));
    return new Map();
  }
  const kinds = fileKinds(context.repo);
  const covers = (path: string): boolean =>
    languageOf(path) !== undefined && !kinds.isAny(path, [...NOT_MAINTAINED, "test", "example"]);
  const names = entries.map(({ name }) => name);
  // A field of a settings class reads its variable. One word alone may be any name.
  const fields = names.filter((name) => name.includes("_")).map((name) => name.toLowerCase());
  const { losses, isComplete } = await lastLeft(context, [...fields, ...names], {
    name: "env-readers",
    covers,
  });
  if (!isComplete) {
    gaps.push(LACKS_CODE);
    return new Map();
  }
  const causes = new Map(
    losses
      .filter((loss) =>
        names.includes(loss.key) ? wasRead(loss) : /(?:settings|config)\w*\.py$/.test(loss.path),
      )
      .filter(({ path }) => !FRAMEWORK_SETTINGS.test(path))
      .map(({ key, path, commit }) => [
        names.includes(key) ? key : key.toUpperCase(),
        `${key} left ${path} in ${commit === UNCOMMITTED ? "an uncommitted change" : shortHash(commit)}`,
      ]),
  );
  const unsure = entries.filter(({ name }) => causes.has(name) && !isForBundle(name));
  for (const name of await listedForOthers(context, unsure, covers, gaps)) causes.delete(name);
  return causes;
}

/** A name in a comment, a message or a list of hints was not read there. */
function wasRead({ key, path, value }: Loss<string>): boolean {
  if (isForBundle(key)) return true;
  if (/^(?:\/[/*]|[#*])/.test(value)) return false;
  const around = `${path} ${value.replaceAll(key, "")}`;
  return /env|config|settings/i.test(around) || new RegExp(`\\$\\{?${key}\\b`).test(value);
}

/** An entry that was written while none of the project's code named it, or a framework's settings did, is for another reader. */
async function listedForOthers(
  context: CheckContext,
  entries: Place[],
  isCode: (path: string) => boolean,
  gaps: Gap[],
): Promise<string[]> {
  if (entries.length === 0) return [];
  const written = await dateLines(context, entries, gaps, ENTRY_NAME);
  const words = new WordSet(entries.flatMap(({ name }) => [name, name.toLowerCase()]));
  // Most files are the same in each of the commits, and are read once.
  const named = new Map<string, string[]>();
  const others: string[] = [];
  for (const [hash, group] of groupBy(entries, (it) => written.get(it)?.landed.hash)) {
    const files = (hash ? await filesAt(context, hash) : []).filter(
      ({ path, mode }) => mode.startsWith("100") && (isCode(path) || FRAMEWORK_SETTINGS.test(path)),
    );
    const isUnread = ({ id }: TreeEntry): boolean => !named.has(id);
    await eachFile(
      context,
      files.filter(isUnread).map(({ id }) => id),
      (bytes, id) => named.set(id, bytes ? words.findIn(bytes).map(({ word }) => word) : []),
    );
    if (files.some(isUnread)) {
      gaps.push(LACKS_CODE);
      return entries.map(({ name }) => name);
    }
    for (const { name } of group) {
      const holders = files.filter(({ id }) =>
        named.get(id)?.some((word) => word === name || word === name.toLowerCase()),
      );
      if (holders.length === 0 || holders.some(({ path }) => FRAMEWORK_SETTINGS.test(path)))
        others.push(name);
    }
  }
  return others;
}
