import { memoize } from "../../domain/collections.js";
import { isObject } from "../../domain/json.js";
import { folderOf, foldersAbove, joined, nameOf } from "../../domain/paths.js";
import { parsePackageJson } from "../../repo/package-json.js";
import type { Repo } from "../../repo/repo.js";
import { readOrNote } from "../../repo/unread.js";

const GENERATOR =
  /^[\w.-]*(?:codegen|orval|gqlgen|openapi-ts|kubb)[\w.-]*\.(?:[cm]?[jt]s|json|ya?ml)$/;
const TOOL = /\.config\.(?:[cm]?[jt]s|json|ya?ml)$/;
/** Under other keys, a folder is mostly an alias, or one to lint or to scan for styles. */
const FOLDER_SETTING =
  /\b\w*(?:dirs?|director(?:y|ies)|folders?)["']?\s*:\s*(\[[^\]]*|["'][^"'\n]*["'])/gi;
const ALL_SOURCES = /^(?:\.?|src|app|lib|source)$/;
/** Where the registries of shadcn/ui and its like copy their components. */
const KIT_FOLDER = /(?:^|\/)components\/(?:ui|ai-elements|shadcn[\w-]*)\//;
/** The folder that a project chose for its kit may hold its own components too. */
const KIT_STYLE = /\bdata-slot=|\bReact\.forwardRef\b|["']@?radix-ui\b/;
/** Every port of the kit merges a caller's classes so. */
const MERGES_CLASSES = /\bcn\(/;
const ICONS_IN_A_SET = 10;

/** Tells why a tool may write, load or have copied a file, going by the tool's settings. */
export async function toolSign(
  repo: Repo,
): Promise<(path: string, isExported: boolean) => string | undefined> {
  const files = await repo.files();
  const textOf = memoize((path: string) => readOrNote(repo, path, []));
  const generators = files.filter((path) => GENERATOR.test(nameOf(path)));
  const tools = files.filter((path) => TOOL.test(path));
  const loadedBy = memoize((tool: string) =>
    [...(textOf(tool) ?? "").matchAll(FOLDER_SETTING)]
      .flatMap(([, value = ""]) => [...value.matchAll(/["'](?:\.\/)?([^"'*]*)[^"']*["']/g)])
      .map(([, folder = ""]) => folder.replace(/\/$/, ""))
      .filter((folder) => !ALL_SOURCES.test(folder) && !folder.endsWith(".."))
      .map((folder) => `${joined(folderOf(tool), folder)}/`),
  );
  const signsIn = (path: string): number =>
    [KIT_STYLE, MERGES_CLASSES].filter((sign) => sign.test(textOf(path) ?? "")).length;
  // Files are also copied from a registry by hand, with no settings.
  const looksCopied = (path: string): boolean =>
    foldersAbove(path).some((folder) => nameOf(folder) === "ui") && signsIn(path) === 2;
  const isInKit = (path: string): boolean =>
    looksCopied(path) ||
    foldersAbove(path).some((folder) => {
      const settings = textOf(joined(folder, "components.json"));
      if (settings === undefined) return false;
      // An alias stands for some folder, so only what follows it can be compared.
      const own = /"ui"\s*:\s*"[^"/]*(\/[^"]+)/.exec(settings)?.[1];
      const place = `/${folderOf(path)}`.replace("/src/", "/");
      return (
        KIT_FOLDER.test(path) || (own !== undefined && place.endsWith(own) && signsIn(path) > 0)
      );
    });
  const isInIconSet = (path: string): boolean =>
    /^icons?$/i.test(nameOf(folderOf(path))) &&
    files.filter((file) => folderOf(file) === folderOf(path)).length >= ICONS_IN_A_SET;
  // A private package's main file is no interface of its own, but a subpath was listed by choice.
  const offers = (manifest: string, path: string): boolean => {
    const { exports } = parsePackageJson(textOf(manifest) ?? "") ?? {};
    const file = `"./${path.slice(manifest.lastIndexOf("/") + 1)}"`;
    return (
      isObject(exports) &&
      Object.entries(exports).some(
        ([subpath, to]) => subpath.startsWith("./") && JSON.stringify(to).includes(file),
      )
    );
  };
  return (path, isExported) => {
    const ending = path.split("/").slice(-2).join("/");
    const generator = generators.find((it) => textOf(it)?.includes(ending));
    if (generator) return `${generator} names its file, so a tool may write it.`;
    if (!isExported) return undefined;
    const loader = tools.find((it) => loadedBy(it).some((folder) => path.startsWith(folder)));
    if (loader) return `${loader} names its folder, so a tool may load it.`;
    if (isInIconSet(path)) return "It is one of a set of icons, which may be kept whole.";
    const manifest = foldersAbove(path)
      .map((folder) => joined(folder, "package.json"))
      .find(textOf);
    if (manifest && offers(manifest, path))
      return `${manifest} lists its file among the package's exports.`;
    return isInKit(path)
      ? "It is part of a copied kit of components, which may be kept whole."
      : undefined;
  };
}
