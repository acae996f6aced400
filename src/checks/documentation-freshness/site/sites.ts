import { memoize } from "../../../domain/collections.js";
import { folderOf, joined } from "../../../domain/paths.js";

export type Generator =
  | "mkdocs"
  | "vitepress"
  | "docusaurus"
  | "starlight"
  | "mdbook"
  | "sphinx"
  | "mintlify"
  | "docsify"
  | "other";

/** A documentation site that is built from this repository. */
export interface Site {
  generator: Generator;
  /** The folder of its settings. */
  folder: string;
  /** The text of its settings. */
  settings: string;
  /** The folders whose files it publishes at their own paths. */
  roots: string[];
  /** No settings show it, so its pages may be read on the forge alone. */
  isImplied?: boolean;
  /** Nuxt Content and Fumadocs make one page of each file, in an application that has other pages too. */
  isByFile?: boolean;
}

export interface Files {
  has(path: string): boolean;
  text(path: string): string;
}

const SETTINGS: readonly (readonly [Generator, string])[] = [
  ["mkdocs", String.raw`mkdocs[\w.-]*\.ya?ml|zensical\.toml`],
  ["vitepress", String.raw`\.vitepress/(?:config/)?[^/]+`],
  ["docusaurus", String.raw`docusaurus\.config\.\w+`],
  ["starlight", String.raw`astro\.config\.\w+`],
  ["mdbook", String.raw`book\.toml`],
  ["sphinx", String.raw`conf\.py`],
  ["mintlify", String.raw`(?:docs|mint)\.json`],
  ["docsify", String.raw`_sidebar\.md|index\.html`],
  [
    "other",
    String.raw`\.vuepress/[^/]+|(?:rspress|vocs|theme|source|nuxt)\.config\.\w+|_(?:config|quarto)\.yml|hugo\.\w+|config/_default/(?:hugo|config)\.\w+`,
  ],
  ["other", String.raw`\.gitbook\.yaml|docfx\.json|antora\.yml`],
];
const SETTINGS_FILE = new RegExp(
  `(?:^|/)(?:${SETTINGS.map(([, name]) => `(${name})`).join("|")})$`,
);

export function sitesIn(
  paths: readonly string[],
  isOurs: (path: string) => boolean,
  files: Files,
): Site[] {
  const sites = new Map<string, Omit<Site, "roots">>();
  for (const path of paths) {
    const match = SETTINGS_FILE.exec(path);
    if (!match) continue;
    const [generator = "other"] = SETTINGS[match.slice(1).findIndex(Boolean)] ?? [];
    const folder = path.slice(0, match.index);
    // A manual that is marked as vendored keeps its pages, and so its settings.
    if (!isOurs(path) && !isOurs(joined(folder, "index.md"))) continue;
    // Most Nuxt projects are applications.
    if (path.includes("nuxt.config") && !files.has(joined(folder, "content"))) continue;
    if (
      path.endsWith("index.html") &&
      !(/^(docs)?$/.test(folder) && files.text(path).includes("$docsify"))
    )
      continue;
    const key = `${generator} ${folder}`;
    const settings = (sites.get(key)?.settings ?? "") + files.text(path);
    const isByFile = sites.get(key)?.isByFile || /\b(nuxt|source)\.config/.test(path);
    sites.set(key, { generator, folder, settings, isByFile });
  }
  return [...sites.values()].map((site) => {
    const isPlainAstro =
      site.generator === "starlight" && !files.has(joined(site.folder, "src/content/docs"));
    const known = isPlainAstro ? { ...site, generator: "other" as const } : site;
    const roots = rootsOf(known).map((root) => joined(site.folder, root));
    return { ...known, roots: roots.filter((root) => !root.startsWith("..") && files.has(root)) };
  });
}

const MANUAL = /^(?:docs?|documentation|website|site)(?=\/)/;

/** The site around a page of a manual that is built elsewhere, or by a generator that we do not know. */
export function impliedSites(files: Pick<Files, "has">): (page: string) => Site | undefined {
  const siteAt = memoize((folder: string): Site => {
    const inner = [
      "source",
      "src/content",
      "src",
      ...rootsOf({ generator: "other", settings: "" }),
    ];
    const roots = inner.map((root) => joined(folder, root)).filter((root) => files.has(root));
    return { generator: "other", folder, settings: "", roots, isImplied: true };
  });
  return (page) => {
    const folder = MANUAL.exec(page)?.[0];
    return folder === undefined ? undefined : siteAt(folder);
  };
}

/** MyST takes a word in a link for a label, on any page. */
export function readsLabels(site: Site | undefined): site is Site {
  return site !== undefined && /myst|sphinx|jupyter/i.test(site.settings);
}

/** It names a language in an address only where its pages lie in a folder of that name. */
export function hasLocaleFolders({ generator }: Site): boolean {
  return /^(starlight|mintlify|vitepress)$/.test(generator);
}

/** The first value that a settings file of any format gives to a key, itself or through a constant. */
export function settingIn(settings: string, key: string): string | undefined {
  const valueOf = (start: string): string | undefined =>
    new RegExp(`${start}["']? ?[:=] *["'\`]?([^\\s"'\`,]+)`, "m").exec(settings)?.[1];
  const value = valueOf(`(?:^|[{,])[ \\t]*["']?(?:${key})`);
  const constant = value ?? new RegExp(`[{,]\\s*(${key})\\s*[,}]`).exec(settings)?.[1] ?? "";
  return (/^\w+$/.test(constant) && valueOf(`\\bconst ${constant}(?= = ["'])`)) || value;
}

/** The folder that each further docs plugin of Docusaurus serves, and what its addresses start with. */
export function mountsIn(settings: string): { path: string; base: string }[] {
  return (settings.match(/content-docs["'],[^]*?\}\)?,?\s*\]/g) ?? []).flatMap((options) => {
    const [path, base = ""] = ["path", "routeBasePath"].map((key) => settingIn(options, key));
    // Routes are compared without a leading `docs`.
    return path ? { path, base: base.replace(/^\/?docs(\/|$)/, "") } : [];
  });
}

function rootsOf({ generator, settings }: Pick<Site, "generator" | "settings">): string[] {
  switch (generator) {
    case "mkdocs":
      return [settingIn(settings, "docs_dir") ?? "docs"];
    case "vitepress":
      return [settingIn(settings, "srcDir") ?? "."];
    case "docusaurus":
      return [
        "docs",
        ...(settings.match(/(?<=\bpath: ["'])[\w./-]*docs(?=\/?["'])/g) ?? []),
        ...mountsIn(settings).map(({ path }) => path),
        "src/pages",
      ];
    case "starlight":
      return ["src/content/docs"];
    case "mdbook":
      return [settingIn(settings, "src") ?? "src"];
    case "other":
      return [
        "content/docs",
        "content",
        "src/content/docs",
        "src/pages",
        "pages",
        "docs/pages",
        "_docs",
        "docs",
        ".",
      ];
    default:
      return ["."];
  }
}

/** The folders in which any page may be a site's, whether or not its settings say so. */
export function foldersOf({ folder, roots }: Site, files: Pick<Files, "has">): string[] {
  // A generator's own folder often stands beside the pages that it publishes.
  const isBeside = folder === "" || /(^|\/)(web)?site$/.test(folder);
  const pages = joined(folderOf(folder), "docs");
  const own = roots.filter((root) => root !== "" && !root.startsWith(`${folder}/`));
  if (!isBeside) return [folder, ...own];
  return folder === "" && (files.has(pages) || own.length > 0)
    ? [pages, ...own]
    : [folder, pages, ...own];
}
