import { readRemote } from "../../../repo/head.js";
import { shortHash } from "../../../repo/history.js";
import type { ClaimKind } from "../claim-kind.js";
import type { Claim, Found } from "../claim.js";
import type { DocHistory } from "../doc-history.js";
import { type Document, isProse } from "../documents.js";
import { compareVersions } from "../manifests.js";
import { isOnPurpose } from "./own-version.js";

export interface Facts {
  /** `owner/name`, in lower case. */
  repository: string;
  /** It is the `rev` of a pre-commit hook, which that tool updates by itself. */
  isHook: boolean;
}

const TAG =
  /github\.com\/([\w.-]+\/[\w.-]+?)(?:\/releases\/download\/|\/archive\/(?:refs\/tags\/)?|(?:\.git)?["']?\s+(rev): ["']?)(v?\d+\.\d+\.\d+)(?![\w-])/dg;
const TO_REPLACE =
  /\b(replac(e|ing)|substitut(e|ing)|change|adjust|swap)\b.{0,100}\b(latest|newest|current|desired|you (want|need))\b/gi;
const STABLE = /^v?\d+\.\d+\.\d+$/;
const INSTALL_PAGE = /(^|\/)(readme|install|download|getting.?started|quick.?start)[^/]*$/i;

/** A download, or a hook's `rev`, names the project's latest release. Tags prove it, so the manifest need state no version. */
export const release: ClaimKind<Facts> = {
  read: {
    prose: (_, document, source) => tagsIn(source, document),
    code: (text, language, document) => (language === "diff" ? [] : tagsIn(text, document)),
  },
  async judge(claims, { tree, past }) {
    const repository = (await readRemote(tree.repo))?.repository.toLowerCase();
    const own = claims.filter((claim) => claim.repository === repository);
    const tags = own.length > 0 ? await releases(past) : [];
    return own.flatMap((claim) => {
      const at = tags.findIndex(({ name }) => name === claim.name);
      const [next, last] = [tags[at + 1], tags.at(-1)];
      if (at === -1 || !next || !last || compare(last.name, claim.name) === 0) return [];
      return {
        claim,
        kind: "stale-version",
        subject: `release ${claim.name}`,
        message: `It names the release ${claim.name}, and the latest is ${last.name}.`,
        remedy: "Name the latest release, or use an address that needs no number.",
        evidence: `${shortHash(next.commit)} is tagged ${next.name}, and ${shortHash(last.commit)} ${last.name}.`,
        commit: next.commit,
        mustPredate: true,
        doubt: doubtAbout(claim, tree.read(claim.document.path, []) ?? ""),
      };
    });
  },
};

function tagsIn(text: string, { format }: Document): Found<Facts>[] {
  if (!isProse(format) || !/\/releases\/d|\/archive\/|rev: /.test(text)) return [];
  return [...text.matchAll(TAG)].map(({ 1: repository = "", 2: rev, 3: name = "", indices }) => ({
    text: name,
    name,
    offset: indices?.[3]?.[0],
    repository: repository.toLowerCase(),
    isHook: rev !== undefined,
  }));
}

function compare(a: string, b: string): number {
  return compareVersions(a.replace("v", ""), b.replace("v", ""));
}

/** The stable releases that HEAD holds, oldest first. */
async function releases(past: DocHistory): Promise<{ name: string; commit: string }[]> {
  const format = "--format=%(refname:strip=2) %(*objectname) %(objectname)";
  const listing = await past.ask("Releases", () =>
    past.repo.git(["for-each-ref", "--merged=HEAD", format, "refs/tags"]),
  );
  return (listing?.split("\n") ?? [])
    .map((line) => line.split(/ +/))
    .flatMap(([name = "", commit = ""]) => (STABLE.test(name) ? { name, commit } : []))
    .sort((a, b) => compare(a.name, b.name));
}

function doubtAbout(claim: Claim<Facts>, page: string): string | undefined {
  const line = page.split("\n")[claim.line - 1] ?? "";
  const isPlaceholder = [...page.matchAll(TO_REPLACE)].some(
    ([words]) =>
      words.includes(claim.name.replace("v", "")) || /\bversion\b.*\bwith\b/i.test(words),
  );
  if (isPlaceholder || (claim.isHook && (line.includes("#") || page.includes("autoupdate"))))
    return "the page tells its reader to choose the release";
  const isForInstalling =
    claim.isHook ||
    INSTALL_PAGE.test(claim.document.path) ||
    /install/i.test(claim.setting().headings.join());
  return !isForInstalling || isOnPurpose(claim) ? "it may name that version on purpose" : undefined;
}
