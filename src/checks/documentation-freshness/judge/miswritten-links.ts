import { posix } from "node:path";
import { groupBy, once } from "../../../domain/collections.js";
import { folderOf, nameOf } from "../../../domain/paths.js";
import { isInstructions } from "../../../repo/document-kinds.js";
import type { Claim } from "../claim.js";
import { outlineOf } from "../read/anchors.js";
import { frontMatterOf } from "../read/blocks.js";
import { Routes } from "../site/routes.js";
import { readsLabels } from "../site/sites.js";
import type { Tree } from "../tree.js";
import { type Address, decoded, isRoute, misspelledPage } from "./addresses.js";
import { slugsIn } from "./broken-anchors.js";
import type { MissingPath } from "./path-facts.js";
import { readdressed, relinked, type Repair } from "./spelling.js";
import { buildText } from "../site/build.js";

const ON_A_MACHINE =
  /^(?:file:\/\/)?(\/(?:Users|home|mnt|root|workspaces?|Volumes|[A-Za-z]:)\/[^#:]+)(?::(\d+)[\d:-]*|(#.*))?$/;

/** A link to a file of the repository by its place on the writer's computer. */
export function machinePath(claim: Claim, tree: Tree): MissingPath | undefined {
  const [, written, line, anchor = ""] = ON_A_MACHINE.exec(claim.name) ?? [];
  if (written === undefined) return undefined;
  const name = decoded(written);
  const steps = name.split("/").filter(Boolean);
  const endings = steps.map((_, from) => steps.slice(from).join("/"));
  const place = endings.find((ending) => tree.has(ending));
  // A site may have such an address, but hardly with two steps before a file's whole path.
  if (place === undefined || endings.indexOf(place) < 2 || !/\.\w+$/.test(place)) return undefined;
  const relative = posix.relative(`/${folderOf(claim.document.path)}`, `/${place}`);
  const address = encodeURI(relative) + (line === undefined ? anchor : `#L${line}`);
  const path = steps.join("/");
  // Another project on that computer may have a file of the same name.
  const isSure = place.includes("/");
  const neverTrue = {
    message: `The link to \`${claim.text}\` is a path on its writer's computer.`,
    remedy: isSure
      ? `Change it to \`${address}\`.`
      : `Point it at the file that is meant, perhaps \`${address}\`, or remove the link.`,
    evidence: `It resolves to ${path}, which is not in the repository. The repository has ${place}.`,
    ...(isSure && readdressed(claim, address, tree)),
  };
  const link = { claim, name, anchor: "", base: "", path, page: undefined };
  return { claim, link, path, base: "", neverTrue };
}

/** `[Start](quick-start)`, on a page that has that heading or defines a link with that label. */
export function wordForAddress(link: Address, tree: Tree): MissingPath | undefined {
  const { claim, name } = link;
  if (name !== claim.text || !/^[\w-]+$/.test(name) || claim.document.format !== "markdown")
    return undefined;
  const text = tree.read(claim.document.path, []) ?? "";
  if (new RegExp(`^\\[${name}\\]: +\\S`, "im").test(text)) {
    const remedy = `Write \`[${name}]\` in place of \`(${name})\`.`;
    return miswritten(link, "leads nowhere", "This file defines a link with that label.", {
      remedy,
    });
  }
  if (readsLabels(tree.siteAround(claim.document.path))) return undefined;
  if (!slugsIn(outlineOf(text, claim.document.path), "github").includes(name)) return undefined;
  return miswritten(
    link,
    "leads nowhere",
    "This file has a heading with that anchor.",
    readdressed(claim, `#${name}`, tree),
  );
}

/** `[Start](quick-start)` for `quick_start.md`, in a MyST site where no label has that name. */
export function misspelledName(link: Address, tree: Tree): MissingPath | undefined {
  const { claim, name } = link;
  const page = readsLabels(tree.siteAround(claim.document.path)) && misspelledPage(link, tree);
  if (!page || tree.read(page, [])?.includes(`(${nameOf(name)})=`)) return undefined;
  const address = claim.text.replace(nameOf(name), () => nameOf(page).slice(0, -".md".length));
  return miswritten(
    link,
    "leads nowhere",
    `The repository has ${page}.`,
    readdressed(claim, address, tree),
  );
}

/** The forge shows the README, and takes a site's route in it for a path from the root. */
export function routeOutsideSite(link: Address, tree: Tree): MissingPath | undefined {
  const { claim, name } = link;
  if (claim.document.path.toLowerCase() !== "readme.md" || !isRoute(name)) return undefined;
  const sites = tree.sites.filter(({ generator }) => generator !== "docsify");
  const page = sites.map((site) => new Routes(site, tree, undefined).pageAt(name)).find(Boolean);
  if (page === undefined) return undefined;
  const fault = "is an address within the site, and leads nowhere from the README";
  return miswritten(
    link,
    fault,
    `The site makes that page from ${page}.`,
    relinked(link, page, tree),
  );
}

/** `[Start](start)` for `start.md`, on a page that is read on the forge, which adds no extension. */
export function withoutExtension(all: readonly Address[], tree: Tree): MissingPath[] {
  const isBare = ({ page, path, name }: Address): boolean =>
    page === `${path}.md` && /^[^/].*[^/]$/.test(name) && !name.endsWith(".html");
  const areaOf = ({ claim }: Address): string => /^[^/]+\//.exec(claim.document.path)?.[0] ?? "";
  const areas = once(() => groupBy(all, areaOf));
  const bare = all.filter(
    (link) =>
      isBare(link) &&
      link.claim.document.format === "markdown" &&
      tree.siteOf(link.claim.document.path) === undefined &&
      tree.publisherOf(link.path) === undefined &&
      !isInstructions(link.claim.document.path) &&
      !/wiki/i.test(link.claim.document.path),
  );
  return [...groupBy(bare, areaOf)].flatMap(([area, group]) => {
    // The other links show whether something that we do not know publishes these pages.
    const whole =
      areas()
        .get(area)
        ?.filter(({ name, page }) => page && name.endsWith(".md")) ?? [];
    const mayBeSlips = /^(docs?|documentation|(web)?site)\//.test(area) ? 0 : 2;
    if (new Set(group.map(({ path }) => path)).size > Math.max(whole.length / 4, mayBeSlips))
      return [];
    // Docusaurus's menu files show that another repository builds a site from these pages.
    if (area !== "" && tree.endingIn("_category_.json").some((file) => file.startsWith(area)))
      return [];
    return group.flatMap((link) => {
      const { claim, path } = link;
      if (/^title:/m.test(frontMatterOf(tree.read(claim.document.path, []) ?? ""))) return [];
      const address = claim.text.replace(/(?=[?#]|$)/, ".md");
      return miswritten(
        link,
        "lacks its file's extension",
        `The repository has ${path}.md.`,
        readdressed(claim, address, tree),
      );
    });
  });
}

/** `usage.md/#flags`. MkDocs and the forge drop the slash, and Zensical takes the page for a folder. */
export function slashAfterPage(all: readonly Address[], tree: Tree): MissingPath[] {
  return all.flatMap((link) => {
    const { claim, name, path, base, page, prefix } = link;
    const isSlip = name.endsWith(".md/") && page === path && prefix === undefined;
    if (!isSlip || tree.folders.has(path)) return [];
    const site = tree.publisherOf(claim.document.path);
    if (site?.generator !== "mkdocs" || !/\bzensical (build|serve)\b/.test(buildText(tree)))
      return [];
    const address = claim.text.replace(/\/(?=[?#]|$)/, "");
    const neverTrue = {
      message: `The link to \`${claim.text}\` has a slash after its file's name.`,
      remedy: `Change it to \`${address}\`.`,
      evidence: `${path} is a file, and Zensical builds the site.`,
      ...readdressed(claim, address, tree),
    };
    return { claim, link, path, base, neverTrue };
  });
}

/** `fault` ends the sentence that starts with the link, and `hint` shows what was meant. */
function miswritten(
  link: Address,
  fault: string,
  hint: string,
  repair: Repair & { remedy?: string },
): MissingPath {
  const { claim, path, base } = link;
  const neverTrue = {
    message: `The link to \`${claim.text}\` ${fault}.`,
    remedy: `Change it to \`${repair.replacement}\`.`,
    evidence: `It resolves to ${path}, which is not in the repository. ${hint}`,
    ...repair,
  };
  return { claim, link, path, base, neverTrue };
}
