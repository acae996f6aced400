import { memoize, unique } from "../../../domain/collections.js";
import { folderOf, nameOf } from "../../../domain/paths.js";
import { isImage, isInstructions, isRootReadme } from "../../../repo/document-kinds.js";
import { languageOf } from "../../../repo/languages.js";
import type { DocHistory } from "../doc-history.js";
import { buildText } from "../site/build.js";
import { isUnder, resolveFrom, type Tree } from "../tree.js";
import { absentFromProduct } from "./living-names.js";
import type { MissingPath } from "./path-facts.js";
import type { Successors } from "./successors.js";

/** Code that people keep out of git since each has a copy of their own. */
const LOCAL = /conf|setting|secret|credential|local|env|version/i;

/** How many of a removed folder's files stand for all of them. */
const FILES_ASKED = 50;

/** Those that git ignores, at their own place or as they are written, so that the reader may have them. */
export async function ignoredAmong(
  all: readonly MissingPath[],
  tree: Tree,
  past: DocHistory,
): Promise<Set<MissingPath>> {
  const { files } = await past.removals();
  // A rule such as `out/*.md` ignores what is put straight into a folder, and not the folder.
  const heldBy = memoize((folder: string) =>
    [...files.keys()]
      .filter((file) => isUnder(file, folder))
      .slice(0, FILES_ASKED)
      .map((file) => `${folder}/${nameOf(file)}`),
  );
  const contents = ({ path, commit }: MissingPath): string[] =>
    commit === undefined || files.has(path) ? [] : heldBy(path);
  const forms = ({ path, link, claim: { name } }: MissingPath): string[] => {
    const written = link ? undefined : resolveFrom("", name);
    return [path, written ?? path, ...sourcesOf(link)].flatMap((form) => [form, `${form}/`]);
  };
  const ownFolder = ({ claim }: MissingPath): string => `${folderOf(claim.document.path)}/`;
  const ignored = await tree.repo.ignored(
    unique([...all.flatMap(forms), ...all.flatMap(contents), ...all.map(ownFolder)]),
    "project",
  );
  return new Set(
    all.filter((one) => {
      // No build or copy puts a file on the forge.
      if (one.link?.prefix?.startsWith("http") && one.commit === undefined) return false;
      // A sample is there to be committed.
      if (one.isOwnName && one.commit === undefined) return false;
      // A document that was committed in an ignored folder shows that the folder is not all output.
      const folder = ownFolder(one);
      if (ignored.has(folder) && one.path.startsWith(folder)) return false;
      const held = contents(one);
      if (held.length > 0 && held.every((file) => ignored.has(file))) return true;
      return forms(one).some((form) => ignored.has(form)) && !isUnwrittenPage(one, tree);
    }),
  );
}

/** Where a build would write the page of a route. */
function sourcesOf(link: MissingPath["link"]): string[] {
  if (!link?.route) return [];
  const { routes, addresses } = link.route;
  const forms = addresses.flatMap((address) => [address, ...routes.formsOf(address)]);
  return routes.site.roots
    .flatMap((root) => forms.flatMap((form) => resolveFrom(root, form.replace(/^\/+/, "")) || []))
    .flatMap((stem) => [stem, `${stem}.md`, `${stem}.mdx`, `${stem}/index.md`]);
}

/** A page or a README's image that no commit has and nothing builds, sought by a reader on the forge. Git ignores it, which is how its writer came to leave it out. */
function isUnwrittenPage({ claim, link, path, commit }: MissingPath, tree: Tree): boolean {
  return (
    link !== undefined &&
    link.route === undefined &&
    commit === undefined &&
    (path.endsWith(".md") || (isRootReadme(claim.document.path) && isImage(path))) &&
    !/local|private|node_modules/i.test(path) &&
    !isInstructions(claim.document.path) &&
    tree.siteOf(claim.document.path) === undefined &&
    !buildText(tree).includes(nameOf(path))
  );
}

/** Whether a removed file that git ignores may be there for the reader, made by a build or copied from a sample. */
export function mayBeMade(
  { claim, link, path }: MissingPath,
  successors: Successors | undefined,
  tree: Tree,
): boolean {
  // The forge shows no ignored file, so a link that is read there is dead.
  if (link?.route) return true;
  if (link) return link.prefix === undefined && tree.siteOf(claim.document.path) !== undefined;
  // Source that is committed under the same ignored name shows that no build makes it.
  if (languageOf(path) && tree.has(nameOf(path)) && !tree.isForeign(path)) return false;
  if (successors?.how !== "moved" || tree.isForeign(path)) return true;
  const name = nameOf(path);
  const isSample = (place: string): boolean =>
    nameOf(place).includes(stemOf(path)) && (nameOf(place) !== name || !path.startsWith("src/"));
  return successors.places.some(isSample);
}

/** Of those that may be made, the source files and scripts, each with its doubt. One that nothing makes or uses has none. */
export async function ignoredCode(
  made: readonly MissingPath[],
  tree: Tree,
  past: DocHistory,
): Promise<Map<MissingPath, string | undefined>> {
  const code = made.filter(
    ({ path, link }) =>
      !link && languageOf(path) && !tree.isForeign(path) && !LOCAL.test(nameOf(path)),
  );
  const hasNoSource = ({ path }: MissingPath): boolean =>
    // A folder of output leaves whole.
    (tree.has(folderOf(path)) || /\.(ba)?sh$/.test(path)) &&
    !tree.files.some((file) => stemOf(file) === stemOf(path) && !/\.(mdx?|rst)$/.test(file)) &&
    !buildText(tree).includes(nameOf(path));
  const orphans = code.filter(hasNoSource);
  const unused = await absentFromProduct(
    orphans.map(({ path }) => stemOf(path)),
    tree,
    past,
    "ignored-code",
    (_, text, at) =>
      /([/."']|\b(import|from|mod) )$/.test(text.toString("latin1", Math.max(at - 8, 0), at)),
  );
  return new Map(
    code.map((one) => [
      one,
      orphans.includes(one) && unused.has(stemOf(one.path))
        ? undefined
        : "git ignores it, so a build may make it",
    ]),
  );
}

function stemOf(path: string): string {
  return nameOf(path).replace(/(?<=.)\..*/, "");
}
