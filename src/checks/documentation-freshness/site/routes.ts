import { memoize, once, unique } from "../../../domain/collections.js";
import { folderOf, joined, nameOf } from "../../../domain/paths.js";
import { isPage } from "../../../repo/document-kinds.js";
import type { Remote } from "../../../repo/head.js";
import { indexByEnding, isUnder, type Tree } from "../tree.js";
import { addressesOf, linkedStarts, versionAliases } from "./published.js";
import { mayRedirect, MENU_TITLE, rulesOf } from "./redirects.js";
import { hasLocaleFolders, mountsIn, settingIn, type Site } from "./sites.js";

/** What a site may put before a page's own path. */
const PREFIX = /^(docs?|en|latest|stable|current|main|master)$/;
const LANGUAGE = /(^|\/)[a-z]{2}([-_][a-z]{2,4})?\//;
const THEME_PAGE = /\/(genindex|(py-)?modindex|search|print|404)\b|\/_/;
/** What gives MkDocs or Sphinx pages that have no file in its folder. */
const MAKES_PAGES =
  /gen-?files|api|autosummary|gallery|html_(additional|extra)|\b(hooks|blog|i18n|monorepo|multirepo|INHERIT)\b|!include/;

/** A file's path or a link's, less what sites add and drop: the extension, `index`, ordering numbers, `(groups)`, spaces and letter case. */
export function routeOf(path: string): string {
  return path
    .toLowerCase()
    .replace(/\.(mdx?|markdown|rst|adoc|html?|ipynb|astro|vue|[jt]sx)$/, "")
    .replace(/(?<=^|\/)\([^/]+\)\//g, "")
    .replaceAll(" ", "-")
    .replace(/(^|\/)(_?index|readme|page)$/, "")
    .replace(/(?<=^|\/)\d+[-_.](?=[a-z]{2})/g, "")
    .replace(/^\/+|\/+$/g, "");
}

/** Which file a site shows at each of its addresses. */
export class Routes {
  /** Where it is published, each without a scheme and with a final slash. */
  readonly addresses: string[];
  readonly #bases: Set<string>;
  /** The addresses at which it has only `/docs`. */
  readonly #sharedHosts = new Set<string>();

  constructor(
    readonly site: Site,
    readonly tree: Tree,
    remote: Remote | undefined,
  ) {
    this.addresses = addressesOf(site, tree, remote);
    const base = settingIn(site.settings, "base|baseUrl|baseurl") ?? "";
    const paths = [base, ...this.addresses.map((address) => address.slice(address.indexOf("/")))];
    const steps = paths.flatMap((path) => path.toLowerCase().split("/"));
    this.#bases = new Set([...steps, ...versionAliases(site, tree)]);
    const isGuess = (address: string): boolean =>
      /\.(github|readthedocs)\.(io|org)\//.test(address);
    if (!remote || !this.addresses.every(isGuess)) return;
    for (const { start, paths } of linkedStarts(tree, remote, (path) => this.pageAt(path))) {
      this.addresses.push(start);
      if (paths.every((path) => /^docs(\/|$)/.test(path))) this.#sharedHosts.add(start);
    }
  }

  /** Whether a path under one of its addresses is its own to answer. */
  owns(start: string, path: string): boolean {
    return !this.#sharedHosts.has(start) || path.startsWith("/docs/");
  }

  /** The route as it is written, and without each prefix in turn. */
  formsOf(address: string): string[] {
    const steps = routeOf(address).split("/");
    const isAdded = (step: string): boolean =>
      this.#bases.has(step) ||
      (PREFIX.test(step) && !(step === "en" && hasLocaleFolders(this.site)));
    const own = steps.findIndex((step) => !isAdded(step));
    const count = own === -1 ? steps.length : own;
    return Array.from({ length: count + 1 }, (_, from) => steps.slice(from).join("/"));
  }

  pageAt(address: string): string | undefined {
    return this.formsOf(address)
      .map((form) => this.#pages().get(form))
      .find(Boolean);
  }

  /** The pages among `files`, by route. The first to have a route keeps it, but a README yields to the index beside it. */
  byRoute(files: Iterable<string>): Map<string, string> {
    const pages = new Map<string, string>();
    for (const file of files) {
      if (!isPage(file)) continue;
      const readme = /\bindex\.\w+$/.test(file) && joined(folderOf(file), "README.md");
      for (const route of this.routesOf(file))
        if (!pages.has(route) || pages.get(route) === readme) pages.set(route, file);
    }
    return pages;
  }

  routesOf(file: string): string[] {
    const roots = this.site.roots.filter((root) => isUnder(file, root));
    const baseOf = (root: string): string =>
      this.#mounts().find(({ path }) => joined(this.site.folder, path) === root)?.base ?? "";
    const routes = roots.map((root) => routeOf(baseOf(root) + file.slice(root.length)));
    // Astro leaves the punctuation of a file's name out of its address.
    return this.site.generator === "starlight"
      ? unique([...routes, ...routes.map((route) => route.replace(/[^\p{L}\p{N}/_-]/gu, ""))])
      : routes;
  }

  /** Whether a file, a redirect or a page's front matter could answer an address that has no page of its own. */
  mayServe(address: string): boolean {
    const route = this.formsOf(address).at(-1) ?? "";
    if (route === "" || this.#endingIn()(route).some((other) => !this.#isElsewhere(other, route)))
      return true;
    // A site that has no pages of its own is given them by a build.
    if (this.#pages().size === 0 || this.#fallsBack(route)) return true;
    return mayRedirect(this.#rules(), route, (other) => this.pageAt(other) !== undefined);
  }

  /** Whether the site makes one page of each file, and no others, where an address leads. */
  isByFile(address: string): boolean {
    const { generator, settings } = this.site;
    if (generator === "mintlify")
      return !/\bopenapi\b/.test(settings) || !/api|reference|endpoint/i.test(address);
    if (THEME_PAGE.test(address)) return false;
    if (this.site.isByFile) return !/api|reference|endpoint/i.test(address);
    if (generator === "mkdocs" || generator === "sphinx") return !MAKES_PAGES.test(settings);
    return (
      /^(vitepress|starlight|mdbook)$/.test(generator) &&
      !/\brewrites\b|openapi|typedoc|blog|versions\b/i.test(settings.replace(MENU_TITLE, ""))
    );
  }

  /** Whether its build fails on a link to no page, so that such a link must lead to one that we cannot see. */
  checksLinks(): boolean {
    const { generator, settings } = this.site;
    return generator === "docusaurus" && !/onBrokenLinks: *["'](warn|log|ignore)/.test(settings);
  }

  /** Whether the folder that an address leads into has pages, and none that is made from data. */
  hasNeighbours(address: string, isTopShown: boolean): boolean {
    // The top of a site often has pages of its host's.
    const ownsTop =
      isTopShown || this.site.generator === "mintlify" || /^\/docs\/|\.html$/.test(address);
    return this.formsOf(address)
      .map(folderOf)
      .some((folder) => (ownsTop || folder !== "") && this.#plainFolders().has(folder));
  }

  /** Whether a page of that name is elsewhere in the section that an address leads into. */
  hasNamesake(address: string): boolean {
    const route = this.formsOf(address).at(-1) ?? "";
    const [section, name] = [`${route.split("/")[0]}/`, `/${nameOf(route)}`];
    return [...this.#pages().keys()].some((one) => one.startsWith(section) && one.endsWith(name));
  }

  /** A page that lacks a translation is shown in the default language, except by VitePress. */
  #fallsBack(route: string): boolean {
    const { generator, settings } = this.site;
    const [, language, rest] = /^([a-z]{2}(?:[-_][a-z]{2,4})?)\/(.+)/.exec(route) ?? [];
    if (!rest || generator === "vitepress" || !/\b(locales|i18n)\b/.test(settings)) return false;
    // The language at the top of a Starlight site has no prefix.
    if (new RegExp(`\\broot: *\\{[^}]*\\blang: *["']${language}["']`, "i").test(settings))
      return false;
    const locale = settingIn(settings, "defaultLocale|default_language") ?? "en";
    return [rest, `${locale.toLowerCase()}/${rest}`].some((one) => this.#pages().has(one));
  }

  /** Whether a page that ends like a route has a longer one, and that is the only one it can have. */
  #isElsewhere(path: string, route: string): boolean {
    // These folders are served from the top of the site.
    if (/(^|\/)(public|static)\/$/.test(path.slice(0, -route.length))) return false;
    const { generator, settings } = this.site;
    const isByPath =
      generator !== "other" ||
      this.site.isByFile ||
      (/\bjekyll\b/.test(settings) && !/\b(permalink|collections)\b/.test(settings));
    const mayBeTranslation =
      /\b(locales|i18n|languages)\b/.test(settings) && LANGUAGE.test(path.slice(0, -route.length));
    if (
      generator !== "mintlify" &&
      (!isByPath || /\brewrites\b/.test(settings) || mayBeTranslation)
    )
      return false;
    return this.routesOf(path).some((own) => own !== route && this.#pages().has(own));
  }

  readonly #mounts = once(() => mountsIn(this.site.settings));

  /** `docs/index.md` is the front page, even where the root and its README may be published too. */
  readonly #pages = once(() =>
    this.byRoute(
      this.site.roots.flatMap((root) => this.tree.files.filter((file) => isUnder(file, root))),
    ),
  );

  readonly #plainFolders = once(() => {
    const routes = this.tree.files.flatMap((file) => this.routesOf(file));
    const folders = new Set([...this.#pages().keys()].map(folderOf));
    for (const route of routes) if (route.includes("[")) folders.delete(folderOf(route));
    return folders;
  });

  readonly #files = once(() =>
    this.tree.files.filter((file) =>
      [this.site.folder, ...this.site.roots].some((folder) => isUnder(file, folder)),
    ),
  );

  readonly #endingIn = once(() => {
    // The others can make a page for a folder that has no index.
    const listsFolders = !/^(mkdocs|vitepress|starlight|mdbook|sphinx)$/.test(this.site.generator);
    const paths = listsFolders ? [...this.#files(), ...this.#files().map(folderOf)] : this.#files();
    return indexByEnding(new Set(paths.map(routeOf)));
  });

  readonly #rules = once(() => rulesOf(this.site, this.#files().filter(isPage), this.tree));
}

export function routesOf(tree: Tree, remote: Remote | undefined): (site: Site) => Routes {
  return memoize((site) => new Routes(site, tree, remote));
}
