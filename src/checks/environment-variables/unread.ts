import { groupBy, unique } from "../../domain/collections.js";
import type { Gap } from "../../domain/outcome.js";
import { nameOf } from "../../domain/paths.js";
import { anyOf } from "../../domain/text.js";
import { WordSet } from "../../domain/word-set.js";
import { isHistoricalDocument, isPage } from "../../repo/document-kinds.js";
import { languageOf } from "../../repo/languages.js";
import type { CheckContext } from "../check.js";
import { eachFileBytes, isCollectorsFile, textOf } from "../shared/text-files.js";
import { lastReaders } from "./last-readers.js";
import { familyOf, type Place } from "./reads.js";
import { listsDependencies, siblingDependency } from "./services.js";

const ENV_FILE = /^\.?env(?:\.|$)|\.env(?:\.\w+)?$/;
/** First words that are a convention of many programs, not the name of one. */
const NOT_A_PACKAGE =
  /^(?:api|app|base|debug|default|enable|disable|feature|is|legacy|log|max|min|new|old|public|use)$/;
/** Settings libraries that make a variable's name from a prefix and a field. */
const READS_BY_PREFIX = anyOf([
  /env_prefix|env_nested|AutomaticEnv|SetEnvPrefix|envconfig|from_prefixed_env|auto_envvar/,
  /Environment::with_prefix|Env::prefixed|envy::|env\.Provider\(|\bDynaconf\(|nconf\.env\(/,
]);
/** The fixed start or end of a name that is put together: `${id}_API_KEY`, `"FLAG_" + id`. */
const NAME_PART = /(?:[}"'`]|%s)(_[A-Z][A-Z\d_]*)|["'`]([A-Z][A-Z\d_]*_)(?:\$?\{|["'`%])/g;

/** The key or address of a service. A library that is told the service's name finds these itself. */
const OF_SERVICE = /^([A-Z\d]{3,})_(?:API_(?:KEY|TOKEN|BASE)|BASE_URL)$/;

export const UNPROVED =
  "No commit shows that it was listed for the project's own code, so a library or a tool may read it.";

/** The change that left a variable unread, if there was one, or the reason to doubt that it is unread. */
export type Unread = { cause: string | undefined } | { why: string };

/** Those of `entries` that no file but documents and env files holds. `isAlone`: the project declares no dependency. */
export async function unreadOf(
  context: CheckContext,
  entries: Place[],
  isAlone: boolean,
  gaps: Gap[],
): Promise<Map<string, Unread>> {
  const names = unique(entries.map(({ name }) => name));
  const unnamed = new Set(names);
  const serviceOf = (name: string): string => OF_SERVICE.exec(name)?.[1]?.toLowerCase() ?? "";
  const services = new WordSet(isAlone ? [] : names.map(serviceOf).filter(Boolean));
  const inUse = new Set<string>();
  // Settings classes spell a variable in lower case.
  const words = new WordSet(names.flatMap((name) => [name, name.toLowerCase()]));
  const byWord = new Map(
    names.flatMap(
      (name) =>
        [
          [name, name],
          [name.toLowerCase(), name],
        ] as const,
    ),
  );
  const paths = (await context.repo.files()).filter(
    (path) => !isPage(path) && !isEnvFile(path) && !isCollectorsFile(path, context),
  );
  const [sources, others] = [paths.filter(languageOf), paths.filter((path) => !languageOf(path))];
  const builders = new Map<string, string>();
  let manifests = "";
  for await (const { path, bytes } of eachFileBytes(context, [...sources, ...others], gaps)) {
    for (const { word } of words.findIn(bytes)) {
      if (word === byWord.get(word) || /\.(?:py|rs|go)$/.test(path))
        unnamed.delete(byWord.get(word) ?? "");
    }
    if (unnamed.size === 0) break;
    if (languageOf(path) && services.words.size > 0)
      for (const { word } of services.findIn(bytes)) inUse.add(word);
    // A script may import what no manifest declares.
    if (isAlone && languageOf(path))
      manifests += (textOf(bytes).match(/^(?:import|from) .*\n|\brequire\(.*\n/gm) ?? []).join("");
    if (listsDependencies(path)) manifests += textOf(bytes).toLowerCase();
    else if (languageOf(path) && /env/i.test(bytes.toString("latin1"))) {
      for (const name of builtIn(textOf(bytes), [...unnamed])) builders.set(name, path);
    }
  }
  const guides = await pagesNaming(context, [...unnamed]);
  const taught = isAlone ? [] : [...unnamed].filter((it) => (guides.get(it)?.length ?? 0) > 1);
  const sibling =
    isAlone || unnamed.size === 0 ? undefined : await siblingDependency(context.repo, manifests);
  const doubtOf = (name: string): string | undefined => {
    if (gaps.length > 0) return "Some files could not be read.";
    if (context.repo.kindOf(".gitmodules")) return "A submodule may read it.";
    if (inUse.has(serviceOf(name)))
      return `The code still names "${serviceOf(name)}", so a library may read it.`;
    if (builders.has(name))
      return `${builders.get(name)} builds the names of variables as it runs.`;
    if (taught.includes(name))
      return "Several documents still name it, so a framework may read it.";
    const owner = familyOf(name);
    const kin = guides.has(name) && taught.find((it) => familyOf(it) === owner);
    if (kin) return `Documents still name it and ${kin}, so a framework may read both.`;
    // NEXTAUTH_URL belongs to next-auth.
    const inPackageName = new RegExp(`(?<![a-z\\d])${[...owner].join("-?")}(?![a-z])`);
    if (inPackageName.test(manifests) && !NOT_A_PACKAGE.test(owner))
      return `A dependency named like "${owner}" may read it.`;
    if (sibling)
      return `The dependency ${sibling} comes from the same team, so the read may have moved there.`;
    return !isAlone && /^(?:aws|azure|google|database|pg|otel|hf)/.test(owner)
      ? "Drivers and cloud libraries read such variables themselves, and a dependency may be one."
      : undefined;
  };
  const doubts = new Map([...unnamed].map((name) => [name, doubtOf(name)]));
  const causes = await lastReaders(
    context,
    entries.filter(({ name }) => unnamed.has(name) && !doubts.get(name)),
    gaps,
  );
  return new Map(
    [...doubts].map(([name, why]): [string, Unread] => {
      const cause = causes.get(name);
      if (why) return [name, { why }];
      const hasKin = [...unnamed].some((it) => it !== name && familyOf(it) === familyOf(name));
      const isOthers = !cause && !isAlone && (hasKin || guides.has(name));
      return [name, isOthers ? { why: UNPROVED } : { cause }];
    }),
  );
}

/** `env.ts` is code that reads variables, not a list of them. */
function isEnvFile(path: string): boolean {
  return ENV_FILE.test(nameOf(path)) && languageOf(path) === undefined;
}

export async function pagesNaming(
  context: CheckContext,
  names: string[],
): Promise<Map<string, string[]>> {
  const isGuide = (path: string): boolean => isPage(path) && !isHistoricalDocument(path);
  const pages = names.length > 0 ? (await context.repo.files()).filter(isGuide) : [];
  const words = new WordSet(names);
  const named: string[] = [];
  for await (const { bytes } of eachFileBytes(context, pages, []))
    named.push(...unique(words.findIn(bytes).map(({ word }) => word)));
  return groupBy(named, (name) => name);
}

function builtIn(text: string, names: string[]): string[] {
  if (READS_BY_PREFIX.test(text)) return names;
  return [...text.matchAll(NAME_PART)].flatMap(([, end, start = ""]) =>
    names.filter((name) => (end ? name.endsWith(end) : name.startsWith(start))),
  );
}
