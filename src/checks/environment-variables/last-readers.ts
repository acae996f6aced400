import { groupBy } from "../../domain/collections.js";
import { fileKinds, NOT_MAINTAINED } from "../../repo/file-kinds.js";
import { shortHash } from "../../repo/history.js";
import { gitOptions, UNCOMMITTED } from "../../repo/history/context.js";
import { dateLines, type LinePart } from "../../repo/history/lines.js";
import { lastLeft } from "../../repo/history/literals.js";
import type { Loss } from "../../repo/history/losses.js";
import { languageOf } from "../../repo/languages.js";
import type { CheckContext } from "../check.js";
import { isForBundle, type Place } from "./reads.js";

/** What such a file leaves out, the framework takes from its own, which reads the same variables. */
const FRAMEWORK_SETTINGS = /(?:^|\/)config\/(?:[\w/]+\.(?:rb|exs)|\w+\.php)$/;
/** An entry stays the same one when its value changes. */
const ENTRY_NAME: LinePart = { name: "variable", of: (line) => line.replace(/ ?=.*/, "") };

/** For each entry that was listed for the project's own code, the change that took out the last read of it. */
export async function lastReaders(
  context: CheckContext,
  entries: Place[],
): Promise<Map<string, string>> {
  if (entries.length === 0 || (await context.repo.history()) !== "full") return new Map();
  const kinds = fileKinds(context.repo);
  const covers = (path: string): boolean =>
    languageOf(path) !== undefined && !kinds.isAny(path, [...NOT_MAINTAINED, "test", "example"]);
  const names = entries.map(({ name }) => name);
  // A field of a settings class reads its variable. One word alone may be any name.
  const fields = names.filter((name) => name.includes("_")).map((name) => name.toLowerCase());
  const { losses } = await lastLeft(context, [...fields, ...names], {
    name: "env-readers",
    covers,
  });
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
  for (const name of await listedForOthers(context, unsure, covers)) causes.delete(name);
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
): Promise<string[]> {
  if (entries.length === 0) return [];
  const written = await dateLines(context, entries, [], ENTRY_NAME);
  const others: string[] = [];
  for (const [hash, group] of groupBy(entries, (it) => written.get(it)?.landed.hash)) {
    const words = group.flatMap(({ name }) => ["-e", name, "-e", name.toLowerCase()]);
    const search = ["grep", "-IFwoz", "--no-color", "--no-line-number", "--no-column", ...words];
    // A partial clone may lack the files, and then nothing is proved.
    const options = { ...gitOptions(context), ok: [0, 1, 128] };
    const output = hash ? await context.repo.git([...search, hash, "--"], options) : "";
    const hits = [...output.matchAll(/^\w+:(.*)\0(\w+)$/gm)];
    for (const { name } of group) {
      const holders = hits
        .filter(([, , word]) => word === name || word === name.toLowerCase())
        .map(([, path = ""]) => path);
      if (!holders.some(isCode) || holders.some((path) => FRAMEWORK_SETTINGS.test(path)))
        others.push(name);
    }
  }
  return others;
}
