import { nameOf } from "../../../domain/paths.js";
import { isRootReadme } from "../../../repo/document-kinds.js";
import { readRemote } from "../../../repo/head.js";
import { shortHash } from "../../../repo/history.js";
import { readTags, type Tag } from "../../../repo/history/tags.js";
import type { ClaimKind, Evidence } from "../claim-kind.js";
import type { Claim, Found } from "../claim.js";
import type { DocHistory } from "../doc-history.js";
import { type Document, isProse } from "../documents.js";
import { FormerNames } from "../judge/former-names.js";
import { versionFiles } from "../judge/version-files.js";
import { compareVersions } from "../manifests.js";
import { letters } from "../site/slugs.js";
import { isOnPurpose } from "./own-version.js";

export interface Facts {
  /** In lower case: a repository's `owner/name`, a JVM artifact's `group:name`, or a NuGet package's name. */
  of: string;
  /** An installer takes any later release with the same first step. */
  isRange: boolean;
  /** It is the `rev` of a pre-commit hook, which that tool updates by itself. */
  isHook: boolean;
}

const NUMBER = String.raw`(?<number>v?\d+\.\d+\.\d+)(?![a-zA-Z\d]|\.\d|-(?!\d_|linux|darwin|x86|win))`;
const FORMS = [
  String.raw`github\.com/(?<name>[\w.-]+/[\w.-]+?)(?:/releases/(?:download/|latest/download/[a-zA-Z_-]+?[_-])|/archive/(?:refs/tags/)?|(?:\.git)?["']?,?\s+(?<key>rev:|from:|exact:|GIT_TAG) +["']?)`,
  // A Go program, an action and an image
  String.raw`(?:\bgo (?:install|get|run) (?:-\w )?github\.com/|\buses: +["']?)(?<name>[\w.-]+/[\w.-]+)[\w/.-]*@`,
  String.raw`(?:\b(?:ghcr|docker|quay)\.io/|(?<![^\s"'\x60]))(?<name>[\w-]+/[\w.-]+):`,
  // sbt, Gradle and Maven
  String.raw`["'](?<group>[\w.-]+)(?:" %{1,3} "|:)(?<name>[\w.-]+)(?:" % "|:)`,
  String.raw`<groupId>(?<group>[\w.-]+)</groupId>\s*<artifactId>(?<name>[\w.-]+)</artifactId>\s*<version>`,
  String.raw`(?:PackageReference Include="|dotnet add package |Install-Package )(?<name>[\w.-]+)(?:" Version="| --?[vV]ersion )`,
].map((form) => new RegExp(form + NUMBER, "dg"));
/** An action's `v2` follows each release of that major version. */
const ACTION_MAJOR = /\buses: +["']?(?<name>[\w.-]+\/[\w.-]+)[\w/.-]*@(?<number>v\d+)(?![\w.-])/dg;
const TO_REPLACE =
  /\b(replac(e|ing)|substitut(e|ing)|change|adjust|swap)\b.{0,100}\b(latest|newest|current|desired|you (want|need))\b/gi;
const STABLE = /^v?\d+\.\d+\.\d+$/;
const INSTALL_PAGE = /(^|\/)(readme|install|download|getting.?started|quick.?start)[^/]*$/i;

/** A download, a hook's `rev` or a line for the reader's build names the project's latest release. Tags prove it, so the manifest need state no version. */
export const release: ClaimKind<Facts> = {
  read: {
    prose: (_, document, source) => tagsIn(source, document),
    code: (text, language, document) => (language === "diff" ? [] : tagsIn(text, document)),
  },
  async judge(claims, evidence) {
    const { tree, past } = evidence;
    const repository = (await readRemote(tree.repo))?.repository.toLowerCase();
    const own = claims.filter(
      (claim) => repository && isReleasedHere(claim.of, repository, evidence),
    );
    if (own.length === 0) return [];
    // The release that is named may have been tagged on a branch of its own.
    const [tags, all] = await Promise.all([releases(past, "HEAD"), releases(past)]);
    return own.flatMap((claim) => {
      const isLater = ({ name }: { name: string }): boolean =>
        compare(claim.isRange ? name.replace(/\..*/, "") : name, claim.name) > 0;
      const [next, last] = [tags.find(isLater), tags.at(-1)];
      if (!next || !last || !all.some(({ name }) => compare(name, claim.name) === 0)) return [];
      return {
        claim,
        kind: "stale-version",
        subject: `release ${claim.name}`,
        message: `It names the release ${claim.name}, and the latest is ${last.name}.`,
        remedy: "Name the latest release, or use an address that needs no number.",
        evidence: `${shortHash(next.commit)} is tagged ${next.name}, and ${shortHash(last.commit)} ${last.name}.`,
        commit: next.commit,
        mustPredate: true,
        isOwnName: isPackage(claim),
        doubt: doubtAbout(claim, tree.read(claim.document.path, []) ?? ""),
      };
    });
  },
};

function tagsIn(text: string, { format }: Document): Found<Facts>[] {
  if (!isProse(format) || !/\d\.\d+\.\d|@v\d/.test(text)) return [];
  return [...FORMS, ACTION_MAJOR]
    .flatMap((form) => [...text.matchAll(form)])
    .map(({ groups = {}, indices }) => {
      const { group, name = "", key, number = "" } = groups;
      return {
        text: number,
        name: number,
        offset: indices?.groups?.number?.[0],
        of: (group ? `${group}:${name}` : name).toLowerCase(),
        isHook: key === "rev:",
        isRange: key === "from:" || !number.includes("."),
      };
    });
}

/** Whether a package is what this repository releases. A JVM build that states its version is judged by that. */
function isReleasedHere(of: string, repository: string, evidence: Evidence): boolean {
  const [owner = "", project = ""] = repository.split("/");
  if (of.includes("/"))
    return (
      of === repository || (nameOf(of) === project && isFormerAddress(of, repository, evidence))
    );
  const [group = "", artifact] = of.split(":");
  if (artifact === undefined) return of === project;
  const isModule = [artifact, artifact.replace(`${project}-`, "")].some((folder) =>
    evidence.tree.folders.has(folder),
  );
  return (
    (artifact === project || (artifact.startsWith(`${project}-`) && isModule)) &&
    [owner, project].some((name) => letters(group).includes(letters(name))) &&
    !versionFiles(evidence).some(({ path }) => /gradle|pom\.xml/.test(path))
  );
}

/** After a transfer, the README may go on giving the old address, and never the new one. */
function isFormerAddress(of: string, repository: string, { tree, past }: Evidence): boolean {
  const readme = tree.read(tree.filesIn("").find(isRootReadme) ?? "", [])?.toLowerCase() ?? "";
  const hasBadge = readme.match(/!\[[^\]]*\]\([^)]*/g)?.some((image) => image.includes(`/${of}`));
  return (
    (hasBadge === true && !readme.includes(repository)) ||
    new FormerNames(tree, past, repository).isStated(of)
  );
}

/** It is in a line for the reader's build, and not in an address. */
function isPackage({ of }: Facts): boolean {
  return !of.includes("/");
}

function compare(a: string, b: string): number {
  return compareVersions(a.replace("v", ""), b.replace("v", ""));
}

/** The stable releases, or those that `mergedInto` holds, oldest first. */
async function releases(past: DocHistory, mergedInto?: string): Promise<Tag[]> {
  const tags = (await past.ask("Releases", () => readTags(past, mergedInto))) ?? [];
  return tags.filter(({ name }) => STABLE.test(name)).sort((a, b) => compare(a.name, b.name));
}

/** Whether the page also gives the same image, program or action with no number. */
function showsLatest(text: string, line: string, page: string): boolean {
  const written = line.split(/[\s"'`]/).find((word) => word.endsWith(text));
  const start = written?.slice(0, -text.length) ?? "";
  if (!/\/.*[:@]$/.test(start)) return false;
  const ends = ["latest", "main", "master"].map((tag) => start + tag);
  return [...ends, `${start.slice(0, -1)} `, `${start.slice(0, -1)}\n`].some((form) =>
    page.includes(` ${form}`),
  );
}

function doubtAbout(claim: Claim<Facts>, page: string): string | undefined {
  const line = page.split("\n")[claim.line - 1] ?? "";
  const isPlaceholder = [...page.matchAll(TO_REPLACE)].some(
    ([words]) =>
      words.includes(claim.name.replace("v", "")) || /\bversion\b.*\bwith\b/i.test(words),
  );
  if (isPlaceholder || (claim.isHook && (line.includes("#") || page.includes("autoupdate"))))
    return "the page tells its reader to choose the release";
  if (showsLatest(claim.text, line, page)) return "it may show how to pin a version";
  const isForInstalling =
    claim.isHook ||
    isPackage(claim) ||
    INSTALL_PAGE.test(claim.document.path) ||
    /install/i.test(claim.setting().headings.join());
  return !isForInstalling || isOnPurpose(claim) ? "it may name that version on purpose" : undefined;
}
