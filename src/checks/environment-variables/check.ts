import { once, unique } from "../../domain/collections.js";
import type { Observation } from "../../domain/finding.js";
import { pathMatcher } from "../../domain/globs.js";
import { type Doubt, type Gap, ran } from "../../domain/outcome.js";
import { folderOf, nameOf } from "../../domain/paths.js";
import { count } from "../../domain/text.js";
import { checkScope, fileKinds, NOT_MAINTAINED } from "../../repo/file-kinds.js";
import { languageOf } from "../../repo/languages.js";
import type { Check } from "../check.js";
import { noSubjects } from "../shared/coverage.js";
import { isSmallAndNew } from "../shared/project-age.js";
import { eachFileText, type FileText } from "../shared/text-files.js";
import { exampleFinder, isEnvExample } from "./examples.js";
import { readersGap } from "./last-readers.js";
import { isForBundle, isProvided, type Place, type Read, readsIn } from "./reads.js";
import { hasDependencies } from "./services.js";
import { namesReadIn, otherSpelling } from "./spellings.js";
import { undocumentedOf } from "./undocumented.js";
import { UNPROVED, type Unread, unreadOf } from "./unread.js";

const SHORT_LIST = 8;
/** Commented out or not. */
const ANY_ENTRY = /^[# ]*(?:export )?[A-Z]\w* ?=/gm;

export const check: Check = async (context) => {
  const { repo, rule } = context;
  const files = await repo.files();
  const kinds = fileKinds(repo);
  const gaps: Gap[] = [];
  const examples: FileText[] = [];
  const isExcluded = pathMatcher(rule.exclude);
  const paths = files.filter(
    (path) =>
      isEnvExample(path) && !isExcluded(path) && !kinds.isAny(path, [...NOT_MAINTAINED, "example"]),
  );
  for await (const example of eachFileText(context, paths, gaps)) examples.push(example);
  if (examples.length === 0)
    return gaps.length > 0 ? ran([], { gaps }) : noSubjects(rule, ".env.example");

  // A variable that is commented out, or only spoken of, is documented too.
  const listed = new Set(examples.flatMap(({ text }) => text.match(/\w+/g) ?? []));
  const inScope = checkScope(repo, rule, [...NOT_MAINTAINED, "test", "example"]);
  const code = files.filter((path) => (languageOf(path) ?? "shell") !== "shell" && inScope(path));
  const exampleFor = exampleFinder(
    examples.map(({ path }) => path),
    code,
  );
  const sources = code.filter(exampleFor);
  const reads: Read[] = [];
  const texts: string[] = [];
  for await (const { path, text } of eachFileText(context, sources, gaps)) {
    if (!/env/i.test(text)) continue;
    const found = readsIn(path, text);
    if (found.length > 0 && inScope(path, text)) reads.push(...found);
    texts.push(text);
  }

  const used = new Set(reads.map(({ name }) => name));
  const allEntries = examples.flatMap(entriesOf);
  const entries = allEntries.filter(({ name }) => !used.has(name) && !isProvided(name));
  const isAlone = entries.length > 0 && !(await hasDependencies(repo));
  const unread =
    entries.length > 0
      ? await unreadOf(context, entries, isAlone, gaps)
      : new Map<string, Unread>();
  const namesIn = (path: string | undefined): string[] =>
    allEntries.filter((entry) => entry.path === path).map(({ name }) => name);
  const isReadFrom = (path: string | undefined): boolean =>
    namesIn(path).some((it) => used.has(it));
  // The project's main example, if it is short and no other program's, is not a selection.
  const isShortList = (path: string | undefined): boolean =>
    (folderOf(path ?? "") === "" || examples.length === 1) &&
    (examples.find((it) => it.path === path)?.text.match(ANY_ENTRY)?.length ?? 0) <= SHORT_LIST &&
    (isReadFrom(path) || namesIn(path).every((it) => unread.has(it)));

  const isNew = once(() => isSmallAndNew(context));
  // With a dependency, it takes a commit to show whose a name was. Frameworks read the one-word names, such as PORT.
  const isProved = async ({ name, path }: Place, cause: string | undefined): Promise<boolean> =>
    cause
      ? isAlone || name.includes("_") || isNew()
      : isShortList(path) && (isAlone || (isReadFrom(path) && (isForBundle(name) || isNew())));

  const misspelt = new Set<Place>();
  const observations: Observation[] = [];
  const doubtful: Doubt[] = [];
  const survey = { reads, listed, texts, exampleFor, isShortList, isNew };
  for (const read of await undocumentedOf(context, survey, gaps)) {
    const { name, path, line } = read;
    const message = `${name} is read here, and is missing from ${exampleFor(path)}.`;
    const spare = entries.filter((it) => it.path === exampleFor(path) && unread.has(it.name));
    const spelling = otherSpelling(name, unique(spare.map((it) => it.name)));
    // The same letters in the example show that it is meant to be there, whatever else is left out.
    const isMeant = spelling?.replaceAll("_", "") === name.replaceAll("_", "");
    if ("why" in read && !isMeant) doubtful.push({ path, line, message, why: read.why });
    else {
      for (const entry of spare) if (entry.name === spelling) misspelt.add(entry);
      const remedy = spelling
        ? `Rename ${spelling}, which nothing reads, to ${name} in ${exampleFor(path)}.`
        : `Add ${name}= to ${exampleFor(path)}, as a comment if it is optional.`;
      const evidence = "why" in read ? `The example spells it ${spelling}.` : read.evidence;
      observations.push({
        subject: name,
        kind: "undocumented-variable",
        path,
        line,
        message,
        evidence,
        remedy,
      });
    }
  }

  const unlisted = unread.size > 0 ? namesReadIn(texts).filter((it) => !listed.has(it)) : [];
  for (const entry of entries.filter((it) => !misspelt.has(it))) {
    const { name, path, line } = entry;
    const verdict = unread.get(name);
    if (!verdict) continue;
    const message = `${name} is in ${nameOf(path)}, and nothing reads it.`;
    if ("why" in verdict) doubtful.push({ path, line, message, why: verdict.why });
    else if (!(await isProved(entry, verdict.cause)))
      doubtful.push({ path, line, message, why: UNPROVED });
    else {
      const { cause } = verdict;
      const spelling = otherSpelling(name, unlisted);
      const evidence = cause
        ? `${cause}, and no code, script or configuration file names it now.`
        : "No code, script or configuration file names it.";
      observations.push({
        subject: name,
        kind: "unread-variable",
        path,
        line,
        message,
        cause,
        evidence,
        remedy: spelling
          ? `Rename it to ${spelling}, which the code reads and no example lists.`
          : `Delete the line${isAlone ? "" : ", unless a dependency reads it"}.`,
      });
    }
  }
  // A small folder is taken as it stands, but only history could settle these.
  const isOpen = doubtful.some(({ why }) => why === UNPROVED);
  if (isOpen && (await repo.history()) === "none" && (await isNew())) gaps.push(readersGap("none"));
  const note = `Compared ${count(examples.length, "example file")} with ${count(sources.length, "source file")}.`;
  return ran(observations, { gaps, doubtful, notes: [note] });
};

function entriesOf({ path, text }: FileText): Place[] {
  return text.split("\n").flatMap((line, at) => {
    const name = /^(?:export )?([A-Z]\w*) ?=/.exec(line)?.[1];
    // One that another line expands is in use.
    return name && !new RegExp(`\\$\\{?${name}\\b`).test(text) ? { name, path, line: at + 1 } : [];
  });
}
