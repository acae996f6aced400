import { folderOf } from "../../../domain/paths.js";
import { isImage, isTemplate } from "../../../repo/document-kinds.js";
import type { Remote } from "../../../repo/head.js";
import type { Claim } from "../claim.js";
import type { Removals } from "../doc-history.js";
import { readsLabels } from "../site/sites.js";
import { resolveFrom, type Tree } from "../tree.js";
import { decoded } from "./addresses.js";
import type { MissingPath } from "./path-facts.js";
import { readdressed } from "./spelling.js";

/** The endings are those that are seldom a file's extension. */
const HOST =
  /^(?:www(?:\.[a-z\d-]+){2,}|(?:[a-z\d-]+\.)+(?:com|org|net|io|dev|edu|gov))(?=[/?#]|$)/;
const MAILBOX = /^[\w.+-]+@(?:[a-z\d-]+\.)+(?:com|org|net|io|dev|edu|gov)$/;
const MADE_UP =
  /(^|[.@])(example|(([\w-]+-)?your|my|some|(link|url)-to-)[\w-]*|domain|foo|url|link|(web)?site)\.\w+$/;
/** The first step of a repository's pages on GitHub. */
const FORGE_PAGES =
  "issues|pulls?|discussions|wiki|actions|releases|tags|commits?|compare|graphs|labels|milestones?|projects|security|stargazers|fork";
const FORGE_PAGE = new RegExp(
  String.raw`^(?:\.?/|((?:\.\./)*))((?:${FORGE_PAGES})(?:/[\w/-]*)?(?:[?#].*)?)$`,
);
/** These are served too, whatever folders the repository has. */
const OTHER_PAGE = new RegExp(`^(${FORGE_PAGES}|packages|assets|settings|community|branches)\\b`);
const FROM_A_PAGE = new RegExp(String.raw`^(\.\./)+(tree|blob|raw|${FORGE_PAGES})/`);

/** It leads to a page of the forge, as seen from a file, an issue or a pull request. */
export function leadsIntoForge(name: string): boolean {
  return FROM_A_PAGE.test(name);
}

/** The pages that are read on the forge, which counts a leading slash from the root. */
export function isShownByForge(page: string): boolean {
  return /^(\.github\/)?[A-Z][A-Z_]+[\w.-]*\.md$/.test(page);
}

/** A link that is meant for the web, and lacks the part of its address that would take it there. */
export function incompleteAddress(
  claim: Claim,
  remote: Remote | undefined,
  removals: Removals,
  tree: Tree,
): MissingPath | undefined {
  const { format, path: page } = claim.document;
  if (format !== "markdown" && format !== "rst") return undefined;
  const home =
    remote?.host === "github.com" ? `https://github.com/${remote.repository}/` : undefined;
  const slip =
    withoutScheme(claim, tree) ??
    (home && (withoutRepository(claim, home, tree) ?? withoutBranch(claim, home, tree)));
  if (!slip) return undefined;
  const [base, name] = [folderOf(page), claim.name.replace(/[?#].*/, "")];
  const path = resolveFrom(name.startsWith("/") ? "" : base, name) ?? name;
  // The link may be to a file or a page of that name.
  const isOwn = (place: string): boolean => tree.has(place) || removals.commits.has(place);
  if (isOwn(path) || isOwn(`${path}.md`) || isTemplate(page)) return undefined;
  const neverTrue = {
    message: `The link to \`${claim.text}\` ${slip.fault}.`,
    remedy: `Change it to \`${slip.address}\`.`,
    evidence: slip.evidence ?? `It is read as the path ${path}, which is not in the repository.`,
    ...readdressed(claim, slip.address, tree),
  };
  const link = { claim, name, anchor: "", base, path, page: undefined };
  return { claim, link, path, base, neverTrue };
}

interface Slip {
  /** Ends the sentence that starts with the link. */
  fault: string;
  address: string;
  evidence?: string;
}

/** `[Forum](forum.kiln.org)` or `[Ada](ada@kiln.org)`. */
function withoutScheme({ name, document }: Claim, tree: Tree): Slip | undefined {
  const host = HOST.exec(name)?.[0] ?? MAILBOX.exec(name)?.[0];
  if (host === undefined || MADE_UP.test(host)) return undefined;
  // `notes.org` and `compose.dev` may be files, and `kiln.io` a module that the site documents.
  const mayBeName =
    host === name &&
    !/^www\.|@|\.(com|edu|gov)$/.test(name) &&
    (name.split(".").length === 2 || readsLabels(tree.siteAround(document.path)));
  if (mayBeName || tree.endingIn(host).length > 0) return undefined;
  const scheme = host.includes("@") ? "mailto:" : "https://";
  return { fault: `lacks \`${scheme}\`, and leads nowhere`, address: scheme + name };
}

/** `[Report it](issues/new)`. GitHub counts from `blob/BRANCH/`, so it takes two steps above the root. */
function withoutRepository({ name, document }: Claim, home: string, tree: Tree): Slip | undefined {
  const [, climb = "", rest] = FORGE_PAGE.exec(name) ?? [];
  if (rest === undefined || !isShownByForge(document.path)) return undefined;
  const works = climb.length / "../".length > document.path.split("/").length;
  const top = rest.replace(/\W.*/, "");
  // A folder or a site's page of that name may be what is meant.
  if (works || tree.has(top) || tree.endingIn(`${top}.md`).length > 0) return undefined;
  return { fault: "is read as a file's path, and not as a page of GitHub", address: home + rest };
}

/** A file's path straight after the repository's address, or after the branch alone. */
function withoutBranch({ name }: Claim, home: string, tree: Tree): Slip | undefined {
  if (name.slice(0, home.length).toLowerCase() !== home.toLowerCase()) return undefined;
  const [, branch = "HEAD", rest = ""] =
    /^(?:(main|master)\/)?(.*)/.exec(name.slice(home.length)) ?? [];
  const path = decoded(rest.replace(/\/?([?#].*)?$/, ""));
  if (path === "" || OTHER_PAGE.test(path) || !(tree.modes.has(path) || tree.folders.has(path)))
    return undefined;
  const view = tree.folders.has(path) ? "tree" : isImage(path) ? "raw" : "blob";
  return {
    fault: `lacks \`${view}/\` and a branch, and leads nowhere`,
    address: `${name.slice(0, home.length)}${view}/${branch}/${rest}`,
    evidence: `The repository has ${path}, and GitHub shows it only under ${view}/BRANCH/.`,
  };
}
