import { groupBy, unique } from "../../domain/collections.js";
import type { Observation } from "../../domain/finding.js";
import { pathMatcher } from "../../domain/globs.js";
import { type Doubt, type Gap, ran } from "../../domain/outcome.js";
import { folderOf, foldersAbove, nameOf } from "../../domain/paths.js";
import { count } from "../../domain/text.js";
import { WordSet } from "../../domain/word-set.js";
import { checkScope, fileKinds, NOT_MAINTAINED } from "../../repo/file-kinds.js";
import { languageOf } from "../../repo/languages.js";
import type { Check } from "../check.js";
import { noSubjects } from "../shared/coverage.js";
import { eachFileText, type FileText } from "../shared/text-files.js";
import { isEnvExample } from "./examples.js";
import { isProvided, type Read, readsIn, setsIn } from "./reads.js";
import { unreadOf } from "./unread.js";

const TOOLING =
  /(?:^|\/)(?:\.[\w-]+|scripts?|tools|docs?|evals?|(?:tests?|e2e)[-_]\w+)\/|(?:^|\/)(?:[\w.-]+\.(?:config|setup)\.\w+|setup\.py|build\.rs)$/;
const LAUNCHER = /(?:^|\/)(?:package\.json|Dockerfile[\w.-]*)$/;

export const check: Check = async (context) => {
  const { repo, rule } = context;
  const files = await repo.files();
  const kinds = fileKinds(repo);
  const gaps: Gap[] = [];
  const examples: FileText[] = [];
  const isExcluded = pathMatcher(rule.exclude);
  const listed = files.filter(
    (path) =>
      isEnvExample(path) && !isExcluded(path) && !kinds.isAny(path, [...NOT_MAINTAINED, "example"]),
  );
  for await (const example of eachFileText(context, listed, gaps)) examples.push(example);
  if (examples.length === 0)
    return gaps.length > 0 ? ran([], { gaps }) : noSubjects(rule, ".env.example");

  // A variable that is commented out, or only spoken of, is documented too.
  const documented = new Set(examples.flatMap(({ text }) => text.match(/\w+/g) ?? []));
  const byFolder = groupBy(examples, ({ path }) => folderOf(path));
  const exampleFor = (path: string): string | undefined =>
    foldersAbove(path).flatMap((folder) => byFolder.get(folder) ?? [])[0]?.path;
  const inScope = checkScope(repo, rule, [...NOT_MAINTAINED, "test", "example"]);
  const sources = files.filter(
    (path) => (languageOf(path) ?? "shell") !== "shell" && inScope(path) && exampleFor(path),
  );
  const reads: Read[] = [];
  const used = new Set<string>();
  const texts: string[] = [];
  for await (const { path, text } of eachFileText(context, sources, gaps)) {
    const found = readsIn(path, text, (name) => used.add(name) && !documented.has(name));
    if (found.length > 0 && inScope(path, text)) reads.push(...found);
    if (/env/i.test(text)) texts.push(text);
  }
  const launchers = files.filter(
    (path) => reads.length > 0 && LAUNCHER.test(path) && inScope(path),
  );
  for await (const { text } of eachFileText(context, launchers, gaps)) texts.push(text);
  const missing = new WordSet(reads.map(({ name }) => name));
  const setHere = new Set(
    texts.filter((text) => missing.findIn(Buffer.from(text)).length > 0).flatMap(setsIn),
  );

  const observations: Observation[] = [];
  const doubtful: Doubt[] = [];
  for (const [name, places] of groupBy(reads, (read) => read.name)) {
    const inProduct = places.find((place) => rule.paths.length > 0 || !TOOLING.test(place.path));
    const [{ path, line }] = (inProduct ? [inProduct] : places) as [Read];
    const example = exampleFor(path);
    const message = `${name} is read here, and is missing from ${example}.`;
    const why = [
      setHere.has(name) && "The project sets it itself.",
      !inProduct && "Only the project's own tooling reads it.",
      places.every(({ isFallback }) => isFallback) &&
        "It is read only as another name for a variable.",
    ].find(Boolean);
    if (why) doubtful.push({ path, line, message, why });
    else {
      const evidence = `It is read in ${count(places.length, "file")}, and no example file names it.`;
      const remedy = `Add ${name}= to ${example}, as a comment if it is optional.`;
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

  const entries = examples
    .flatMap(entriesOf)
    .filter(({ name }) => !used.has(name) && !isProvided(name));
  const unread =
    entries.length > 0
      ? await unreadOf(context, unique(entries.map(({ name }) => name)), gaps)
      : new Map<string, string>();
  for (const { name, path, line } of entries.filter((entry) => unread.has(entry.name))) {
    const message = `${name} is in ${nameOf(path)}, and nothing reads it.`;
    const why = gaps.length > 0 ? "Some files could not be read." : unread.get(name);
    if (why) doubtful.push({ path, line, message, why });
    else {
      const evidence = "No code, script or configuration file names it.";
      observations.push({
        subject: name,
        kind: "unread-variable",
        path,
        line,
        message,
        evidence,
        remedy: "Delete the line.",
      });
    }
  }
  const note = `Compared ${count(examples.length, "example file")} with ${count(sources.length, "source file")}.`;
  return ran(observations, { gaps, doubtful, notes: [note] });
};

function entriesOf({ path, text }: FileText): Read[] {
  return text.split("\n").flatMap((line, at) => {
    const name = /^(?:export )?([A-Z]\w*) ?=/.exec(line)?.[1];
    // One that another line expands is in use.
    return name && !new RegExp(`\\$\\{?${name}\\b`).test(text) ? { name, path, line: at + 1 } : [];
  });
}
