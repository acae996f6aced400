import { groupBy, memoize } from "../../domain/collections.js";
import type { Gap } from "../../domain/outcome.js";
import { folderOf, foldersAbove, nameOf } from "../../domain/paths.js";
import { anyOf, lineAt } from "../../domain/text.js";
import { WordSet } from "../../domain/word-set.js";
import { codeOnly } from "../../repo/comments/code.js";
import { isHistoricalDocument, isPage, isTemplate } from "../../repo/document-kinds.js";
import { fileKinds } from "../../repo/file-kinds.js";
import { lineAround } from "../../repo/history/literals.js";
import type { Repo } from "../../repo/repo.js";
import type { CheckContext } from "../check.js";
import { eachFileBytes, isCollectorsFile, textOf } from "../shared/text-files.js";
import {
  type Definition,
  definitionsIn,
  familyOf,
  moduleOf,
  RUN_BY_EXPORTS,
} from "./definitions.js";
import { useAtHome } from "./own-mentions.js";
import { frameworkMayLoad, publicApiTest, submodulesWithCode } from "./public-api.js";
import { lookedUpIn, requiredWhole } from "./reach.js";

/** What is ours, is no public API, and is named nowhere but where it is defined. */
export interface Unnamed {
  names: Definition[];
  files: string[];
  /** Every source file. */
  contents: ReadonlyMap<string, Buffer>;
  /** Some file imports it only to run it. */
  isRun: (path: string) => boolean;
  /** Why a file, or an export of it, may be reached without being named. */
  whyReachable: (path: string, isWholeFile: boolean) => string | undefined;
}

const STARTS_ITSELF = /^#!|^if __name__ ?==|require\.main ===|import\.meta\.main/m;
const FOUND_BY_PLACE = anyOf([
  /(?:^|\/)(?:pages|migrations|versions|management\/commands|templatetags|public|static)\//,
  /^api\/|(?:^|\/)(?:(?:app|src)\/routes|server\/(?:api|routes|plugins|middleware))\//,
  /(?:^|\/)(?:page|layout|route|loading|error|not-found|template|middleware|proxy|instrumentation)\.\w+$/,
  /(?:^|\/)(?:__\w+__|main|manage|[aw]sgi|admin|apps|models|tasks|setup)\.\w+$/,
  /(?:^|\/)(?:\+[\w.]+|[\w.-]+\.(?:config|stories|story|worker))\.\w+$|^(?:src\/)?index\.\w+$/,
]);
const WHOLE_MODULE =
  /\b(export (?:type )?|import )\*(?: as \w+)? from ["']([^"']+)|^from ([\w.]+) import \*/gm;
const BARE_IMPORT = /^import ["'][^"'\n]*\/([\w-]+)(?:\.[cm]?[jt]sx?)?["']/gm;
const LOADS_FOLDER =
  /(?:import\.meta\.glob|require\.context|readdir(?:Sync)?|iter_modules|walk_packages|(?:import_module|__import__)(?!\(["'][\w.]+["']\))|(?:import|require)(?=\(\s*`))\(.*\n?.*/g;

export async function sourcesIn(repo: Repo): Promise<string[]> {
  return (await repo.files()).filter(
    (path) => familyOf(path) && !fileKinds(repo).isAny(path, ["vendored"]),
  );
}

/** With `only`, it asks about those files alone, and about no names. */
export async function findUnnamed(
  context: CheckContext,
  sources: string[],
  isOurs: (path: string, text: string) => boolean,
  gaps: Gap[],
  only?: ReadonlySet<string>,
): Promise<Unnamed> {
  const { repo } = context;
  const definitions: Definition[] = [];
  const modules: string[] = [];
  const [reexported, takenWhole] = [new Set<string>(), new Set<string>()];
  const run = new Set<string>();
  const loaders: { path: string; call: string }[] = [];
  const contents = new Map<string, Buffer>();
  for await (const { path, bytes } of eachFileBytes(context, sources, gaps)) {
    const text = textOf(bytes);
    contents.set(path, bytes);
    for (const [, verb, specifier, dotted] of text.matchAll(WHOLE_MODULE)) {
      const stem =
        dotted?.split(".").at(-1) ??
        nameOf(specifier?.replace(/(?:\/index)?(?:\.[cm]?[jt]sx?)?$/, "") ?? "");
      (verb === "import " ? takenWhole : reexported).add(stem);
    }
    if (familyOf(path) === "python") for (const stem of lookedUpIn(text)) takenWhole.add(stem);
    for (const [, stem = ""] of text.matchAll(BARE_IMPORT)) run.add(stem);
    for (const stem of requiredWhole(text)) {
      takenWhole.add(stem);
      reexported.add(stem);
    }
    if (!isOurs(path, text) || isTemplate(`${folderOf(path)}/`)) continue;
    for (const [call] of text.matchAll(LOADS_FOLDER)) loaders.push({ path, call });
    if (!only) definitions.push(...definitionsIn(path, text));
    else if (!only.has(path)) continue;
    if (familyOf(path) !== "go" && !FOUND_BY_PLACE.test(path) && !STARTS_ITSELF.test(text))
      modules.push(path);
  }

  const byName = groupBy(definitions, ({ name }) => name);
  const byStem = groupBy(modules, (path) => moduleOf(path).stem);
  const words = new WordSet([...byName.keys(), ...byStem.keys()]);
  const [seen, repeated] = [new Set<string>(), new Set<string>()];
  /** For a source file, a page that names something of it that no code does. */
  const pages = new Map<string, string>();
  const visit = (path: string, bytes: Buffer): void => {
    for (const { word, offset } of words.findIn(bytes)) {
      const [definition] = byName.get(word) ?? [];
      if (definition?.isExported && isPage(path)) pages.set(definition.path, path);
      if (definition?.path !== path) byName.delete(word);
      else (seen.has(word) ? repeated : seen).add(word);
      const files = byStem.get(word);
      if (files && !(files.length === 1 && files[0] === path) && mayNameFile(path, bytes, offset))
        byStem.delete(word);
      if (!byName.has(word) && !byStem.has(word) && words.words.has(word)) words.delete(word);
    }
  };
  for (const [path, bytes] of contents) visit(path, bytes);
  const keepsNoName = (path: string): boolean =>
    (isPage(path) && isHistoricalDocument(path)) || /(?:\.lock|-lock\.\w+|\.map)$/.test(path);
  const others = (await repo.files()).filter(
    (path) => !contents.has(path) && !keepsNoName(path) && !isCollectorsFile(path, context),
  );
  if (words.words.size > 0)
    for await (const { path, bytes } of eachFileBytes(context, others, gaps)) visit(path, bytes);

  const textAt = memoize((path: string) => textOf(contents.get(path) ?? Buffer.alloc(0)));
  const unusedAtHome = ([definition, ...namesakes]: Definition[]): Definition[] => {
    if (!definition || namesakes.length > 0) return [];
    if (!repeated.has(definition.name)) return [definition];
    const use = useAtHome(textAt(definition.path), definition);
    if (use === "used" || (use && RUN_BY_EXPORTS.test(definition.path))) return [];
    const isExported = definition.isExported || use === "exported";
    return [{ ...definition, isExported, isRepeated: true }];
  };
  const isPublic = publicApiTest(repo, reexported, gaps);
  const submodules = submodulesWithCode(repo, gaps);
  const autoImports = (await repo.files()).find((path) =>
    /(?:^|\/)(?:(?:nuxt|nitro|wxt)\.config|auto-imports\.d)\.\w+$/.test(path),
  );
  return {
    names: [...byName.values()]
      .flatMap(unusedAtHome)
      .filter(({ path, isExported }) => !isExported || !isPublic(path)),
    files: [...byStem]
      .flatMap(([stem, paths]) => (/\w/.test(stem) ? paths : []))
      .filter((path) => !isPublic(path)),
    contents,
    isRun: (path) => run.has(moduleOf(path).stem),
    whyReachable: (path, isWholeFile) => {
      const { id, stem } = moduleOf(path);
      if (!isWholeFile && takenWhole.has(stem))
        return "Its file is imported as a whole, so its exports may be looked up by a computed name.";
      if (isWholeFile && autoImports && familyOf(path) === "script")
        return `With ${autoImports}, files are used without an import.`;
      if (isWholeFile && frameworkMayLoad(repo, path, textAt(path)))
        return "It is beside a package.json, where a framework may load it by its name.";
      if (isWholeFile && pages.has(path))
        return `${pages.get(path)} names one of its exports, so it may be on offer.`;
      const submodule = submodules.find((it) => foldersAbove(path).includes(folderOf(it)));
      if (submodule) return `The submodule ${submodule} is not read, and may use it.`;
      const folder = folderOf(id);
      const loader = loaders.find(
        (it) =>
          folder !== "" &&
          familyOf(it.path) === familyOf(path) &&
          (folderOf(it.path) === folder || it.call.split(/[^\w-]+/).includes(nameOf(folder))),
      );
      return loader && `${loader.path} loads files by a computed name.`;
    },
  };
}

/** In code, a word names a file only in a string, a path or a Python import. */
function mayNameFile(path: string, bytes: Buffer, offset: number): boolean {
  const family = familyOf(path);
  if (!family || /["'`/\\]/.test(String.fromCharCode(bytes[offset - 1] ?? 0))) return true;
  const { text } = lineAround(bytes, offset);
  return family === "python"
    ? /\bimport\b|["']|^\s+\w+(?: as \w+)?,?\s*$/.test(text)
    : /\.[cm]?[jt]sx?\b|\.py\b/.test(text);
}

/** The line of a definition, or undefined if it only looks like one, inside a string or a comment. */
export function lineOf({ repo }: CheckContext, { path, offset }: Definition): number | undefined {
  const text = textOf(repo.bytes(path) ?? Buffer.alloc(0));
  return codeOnly(path, text)[offset]?.trim() ? lineAt(text, offset) : undefined;
}
