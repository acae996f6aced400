import { groupBy, unique } from "../../domain/collections.js";
import { InputError } from "../../domain/errors.js";
import { isWithin, pathMatcher } from "../../domain/globs.js";
import { foldersAbove, folderOf, joined, nameOf } from "../../domain/paths.js";
import { crossings } from "../../graph/dependencies.js";
import { codeGraph, type GraphOptions, type SourceFile } from "../../graph/graph.js";
import { parsedLanguageOf } from "../../graph/languages.js";
import { findModules, moduleFinder } from "../../graph/modules.js";
import { fileKinds } from "../../repo/file-kinds.js";
import { BY_PATH, hasTestName } from "../../repo/path-kinds.js";
import type { Repo } from "../../repo/repo.js";
import type { Component } from "./contract-schema.js";
import { Layout } from "./layout.js";

type Part = Pick<Component, "id" | "paths" | "exclude">;

/** The text of a contract that describes today's code: its parts, and what each imports. */
export async function draftContract(repo: Repo, options: GraphOptions): Promise<string> {
  const sources = (await repo.files()).filter(parsedLanguageOf);
  const exclude = unique(sources.flatMap((path) => excludingGlob(repo, path) ?? [])).sort();
  const isAside = pathMatcher(exclude);
  const files = await codeGraph(repo, { ...options, include: (path) => !isAside(path) });
  const found = await findModules(repo, (path) => !isAside(path));
  const folders = [...found.folders, ...found.others];
  const modules = folders.map((folder) => ({
    id: folder,
    paths: [everythingIn(folder)],
    exclude: folders
      .filter((other) => other !== folder && isWithin(other, folder))
      .map(everythingIn),
  }));
  const hasLoose = found.basis === "folders" || found.others.length > 0;
  const parts = [...modules, ...(hasLoose ? looseParts(files, folders) : [])];
  if (parts.length === 0) {
    throw new InputError(
      "There is no TypeScript, JavaScript, Python or Go source here from which to draft a contract.",
      "Run it in a repository that has some.",
    );
  }
  const components = withShortIds(parts).map((part) => ({ ...part, requires: [] }));
  const between = crossings(
    files,
    new Layout({ version: 1, exclude, components, rules: [] }).ownerOf,
  );
  const drafted = components.map(({ id, paths, exclude: inner }) => {
    const entered = unique(between.filter(({ to }) => to === id).map(({ target }) => target));
    const hasDoor = entered.length === 1 && /\/(?:index\.\w+|__init__\.py)$/.test(entered[0] ?? "");
    const requires = unique(between.filter(({ from }) => from === id).map(({ to }) => to)).sort();
    return {
      id,
      paths,
      ...(inner.length > 0 && { exclude: inner }),
      requires,
      ...(hasDoor && { public: entered }),
    };
  });
  const contract = {
    version: 1,
    ...(exclude.length > 0 && { exclude }),
    components: drafted,
    rules: [],
  };
  return `${withShortLists(JSON.stringify(contract, null, 2))}\n`;
}

/** A glob for a file and its like, if it is left out. Tests reach everywhere, and would make every component require every other. */
function excludingGlob(repo: Repo, path: string): string | undefined {
  const isLeftOut = (it: string): boolean =>
    fileKinds(repo).isAny(it, ["vendored", "test-data", "test"]);
  if (!isLeftOut(path)) return undefined;
  const folder = foldersAbove(path).findLast((above) => isLeftOut(`${above}/`));
  if (folder)
    return isLeftOut(`${nameOf(folder)}/`) ? `**/${nameOf(folder)}/**` : everythingIn(folder);
  if (!hasTestName(path)) return path;
  return `**/${nameOf(path)
    .replace(/.*(\.[\w-]+\.)\w+$/, "*$1*")
    .replace(/.*(?=_(test|spec)\.)/, "*")
    .replace(/^test_.*\./, "test_*.")}`;
}

/** A plain folder stands for all that is in it, which is safer where its name would read as a glob. */
function everythingIn(folder: string): string {
  return /[*?()[\]{}]/.test(folder) ? folder : `${folder}/**`;
}

/** Files beside the modules. Those that modules import are kept from those that import modules, or the draft would invent a cycle. */
function looseParts(files: SourceFile[], folders: string[]): Part[] {
  const moduleOf = moduleFinder(folders);
  const parents = new Set(folders.map(folderOf));
  const loose = files.filter(
    ({ path }) =>
      !moduleOf(path) &&
      !BY_PATH.generated(path) &&
      !/\.config\.\w+$|(?:^|\/)\./.test(path) &&
      (folders.length === 0 || parents.has(folderOf(path))),
  );
  const importsOf = new Map(
    files.map(({ path, imports }) => [path, imports.flatMap((imported) => imported.files)]),
  );
  const reached = new Set(files.map(({ path }) => path).filter(moduleOf));
  for (const path of reached) for (const next of importsOf.get(path) ?? []) reached.add(next);
  return [
    ...groupBy(
      loose.map(({ path }) => path),
      folderOf,
    ),
  ].flatMap(([folder, paths]): Part[] => {
    const shared = paths.filter((path) => reached.has(path));
    const entries = paths.filter((path) => !reached.has(path));
    const part = (name: string, own: string[]): Part[] =>
      own.length > 0 ? [{ id: joined(folder, name) || "root", paths: own, exclude: [] }] : [];
    if (folders.length > 0) return [...part("(entry)", entries), ...part("(shared)", shared)];
    return part(
      "",
      folder === ""
        ? paths
        : unique(paths.map((path) => `${folder}/*${path.slice(path.lastIndexOf("."))}`)),
    );
  });
}

/** Each part takes the last step of its folder as its id, unless another would too. */
function withShortIds(parts: Part[]): Part[] {
  const short = (id: string): string => nameOf(id).replace(/^\((entry|shared)\)$/, "$1");
  const alike = groupBy(parts, ({ id }) => short(id));
  return parts.map((part) =>
    alike.get(short(part.id))?.length === 1 ? { ...part, id: short(part.id) } : part,
  );
}

function withShortLists(json: string): string {
  return json.replace(/\[\n((?: +"[^\n]*\n)+) +\]/g, (list, lines: string) => {
    const inline = `[${lines.trim().replace(/\n +/g, " ")}]`;
    return inline.length <= 60 ? inline : list;
  });
}
