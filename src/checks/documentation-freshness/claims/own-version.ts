import { isRootReadme } from "../../../repo/document-kinds.js";
import { unique } from "../../../domain/collections.js";
import { folderOf, nameOf } from "../../../domain/paths.js";
import { readableText } from "../../../domain/text.js";
import { BY_PATH } from "../../../repo/path-kinds.js";
import type { Search } from "../../../repo/history/losses.js";
import { inCommit, showCommand } from "../candidate.js";
import type { ClaimKind } from "../claim-kind.js";
import type { Claim, Found } from "../claim.js";
import { type Document, isProse } from "../documents.js";
import { isAgentFile } from "../judge/bases.js";
import { lostFacts } from "../judge/lost-facts.js";
import { projectOf } from "../judge/project.js";
import { renumbered } from "../judge/renumbered-lines.js";
import {
  isLeftBehind,
  isPast,
  isWithin,
  type VersionFile,
  versionFiles,
  versionIn,
} from "../judge/version-files.js";
import { isGivenAsExample } from "../judge/wording.js";

export interface Facts {
  /** The package that it is a version of. Empty for the project as a whole. */
  of: string;
  /** Set for Maven's coordinates, and empty where they leave the group out. */
  group?: string;
  /** How many of its steps are fixed, where an installer takes any later version that keeps them. */
  fixedSteps?: number;
  /** It is written as an installer takes it: `name@1.2.3` or `name==1.2.3`. */
  isPin?: boolean;
  /** It is in the address from which a page loads the package. */
  isServed?: boolean;
  /** It only stands after this word, so nothing but history can show that it is meant as the present one. */
  after?: string;
  /** Its paragraph, or its badge, is "Version" and the number. */
  isAlone?: boolean;
}

const VERSION = String.raw`(\d+\.\d+(?:\.\d+)?(?:-?[A-Za-z]+\.?\d*)?)(?![\w.-]*\w)`;
const FORMS = [
  String.raw`(?<![\w./@-])((?:@[\w-]+/)?[\w.-]{2,60})(?:@v?|==|/)`,
  // A content network serves a package, or a repository, at a version.
  String.raw`//(?:unpkg\.com|esm\.(?:sh|run)|cdn[\w.]+(?:/npm|/ajax/libs|/gh/[\w-]+|(?<=git\.com)/[\w-]+)?)/((?:@[\w-]+/)?[\w.-]{2,60})[@/]v?`,
  String.raw`((?:<groupId>[\w.-]+</groupId>\s*)?<artifactId>[\w.-]+)</artifactId>\s*<version>`,
  String.raw`["']([\w.-]+:[\w.-]+):`,
  // A line for the reader's Cargo.toml, Gemfile, mix.exs, package.json or composer.json.
  String.raw`(?:^(?=[\w-]+ = )|\bgem ["']|\{:|"(?=[\w@/.-]+": "[~^])|\brequire (?=[\w/-]+:))([\w@/.-]+)(?: = (?:\{ version = )?"|["']?, ["']~> ?|": "[~^]|:"?[~^])`,
  String.raw`(?:^[-* ]*|\. )()(?:The )?(?:[Cc]urrent |[Ll]atest )(?:stable )?(?:[vV]ersion|[rR]elease)(?:[*:\x60[ ]|is){1,8}v?`,
].map((form) => new RegExp(form + VERSION, "dgm"));
const [, SERVED, , , RANGE] = FORMS;
const LOOSE = /(?<![\w.^~])v?(\d+\.\d+\.(?:x|\d+(?:[.-]?[a-z]+\.?\d+)?))(?![\w+]|\.\d)/dg;
const LAST_WORD = /([a-z][\w-]*[a-z])(?: is)?[^\w\n]{1,6}v?$/;
const TELLS_WHEN = /\b(since|from|in|before|after|until|as of|than)( \S+){0,2} \W*v?$/;
const FRONT_PAGE =
  /(^|\/)(readme|index|intro|install|getting.?started|quick.?start|agents|claude)[^/]*$/i;
const INSTALLS = /`(npx|uvx|\w+ (i|install|add|get|dlx)) /;
const ON_PURPOSE =
  /\b(specific|particular|exact|pin\w*|older|earlier|previous|downgrad\w*|roll ?back|since|introduced|example|sample|output|bug|issue|bump\w*|(?<!(latest|current|stable) )releas(e|ing))\b/i;

/** The project is at a stated version. */
export const ownVersion: ClaimKind<Facts> = {
  read: {
    // In a sentence, `name@1.2` mostly tells when something came or went.
    prose: (_, document, source) =>
      versionsIn(
        source,
        document,
        ({ of, name, isServed }) =>
          of === "" || isServed || source.includes(`/${name}`) || INSTALLS.test(source),
      ),
    // In a block, `name/1.2` is what some run printed.
    code: (text, language, document) =>
      language === "diff"
        ? []
        : versionsIn(
            text,
            document,
            ({ offset = 0, isServed }) => isServed || text[offset - 1] !== "/",
          ),
  },
  async judge(claims, evidence) {
    const manifests = [...projectOf(evidence).manifests.values()];
    const versioned = versionFiles(evidence);
    // The group and the version may stand in different files of a Gradle build.
    const isGradles = ({ of, group }: Claim<Facts>, file: string): boolean =>
      file.includes("gradle") &&
      (file === nameOf(file) || nameOf(folderOf(file)) === of) &&
      manifests.some((one) => one.group !== undefined && one.group === group);
    const isMeant = (claim: Claim<Facts>, { manifest, name }: VersionFile): boolean => {
      const { of, after, document } = claim;
      const isFront = isAgentFile(document.path) || isRootReadme(document.path);
      const isWhole = manifest === nameOf(manifest);
      if (after !== undefined)
        return (
          (isWhole && /^(version|release)$/.test(after)) ||
          after === nameOf(name ?? "").toLowerCase()
        );
      return of === "" ? isFront && isWhole : name === of || isGradles(claim, manifest);
    };
    const behind = claims.flatMap((claim) => {
      const { path, version = "" } = versioned.find((file) => isMeant(claim, file)) ?? {};
      return path && isLeftBehind(claim.name, version, claim.fixedSteps)
        ? { claim, path, version }
        : [];
    });
    const keyOf = ({ claim, path }: (typeof behind)[number]): string =>
      `${path} ${claim.name} ${claim.fixedSteps}`;
    const search: Search<string> = {
      name: "own-versions",
      key: JSON.stringify(unique(behind.map(keyOf)).sort()),
      covers: (path) => behind.some((one) => one.path === path),
      read(path, bytes) {
        // Any version up to the stated one holds, since a sampled history may skip that very version.
        const then = versionIn(path, readableText(bytes)) ?? "0";
        const held = behind.filter(
          ({ claim, path: own }) =>
            own === path &&
            (!isPast(then, claim.name) ||
              (claim.fixedSteps && isWithin(then, claim.name, claim.fixedSteps))),
        );
        return new Map(held.map((one) => [keyOf(one), then]));
      },
    };
    const lost = await lostFacts(
      behind,
      { what: "The project's versions", search, keyOf },
      evidence.past,
    );
    const former = lost.filter(([{ claim }, { value }]) =>
      isWithin(value, claim.name, claim.fixedSteps),
    );
    const keptUp = await renumbered(
      former.map(([{ claim }]) => claim),
      evidence,
    );
    return former.map(([{ claim, path, version }, { commit }]) => ({
      claim,
      kind: "stale-version",
      subject: `version ${path} ${claim.name}`,
      message: `${path} left version ${claim.name} ${inCommit(commit)}, and is at ${version} now.`,
      remedy: "State the latest release, or leave the number out.",
      evidence: `${showCommand(commit)} changes the version in ${path}.`,
      commit,
      mustPredate: true,
      // Maven moves on to the next snapshot before anyone writes the release down.
      isOwnName:
        claim.group !== undefined ||
        (claim.isAlone && claim.document.path === nameOf(claim.document.path)),
      doubt: keptUp.has(claim)
        ? undefined
        : doubtAbout(claim, version, evidence.tree.read(claim.document.path, []) ?? ""),
    }));
  },
};

/** Those of a known form that `states`, and on a front page any other that has three steps. */
function versionsIn(
  text: string,
  { format, path }: Document,
  states: (found: Found<Facts>) => boolean | undefined,
): Found<Facts>[] {
  if (!isProse(format) || !/\d\.\d/.test(text)) return [];
  const stated = FORMS.flatMap((form) =>
    [...text.matchAll(form)].map(({ 0: whole, 1: of = "", 2: name = "", indices }) => ({
      text: name,
      name,
      ...packageIn(of),
      offset: indices?.[2]?.[0],
      fixedSteps: form === RANGE ? fixedSteps(whole, name) : undefined,
      isPin: form !== SERVED && /(@v?|==)\d/.test(whole),
      isServed: form === SERVED,
    })),
  ).filter(states);
  const loose = FRONT_PAGE.test(path) ? [...text.matchAll(LOOSE)] : [];
  return [
    ...stated,
    ...loose.flatMap(({ 1: written = "", indices }) => {
      const offset = indices?.[1]?.[0] ?? 0;
      if (stated.some((one) => one.of !== "" && one.offset === offset)) return [];
      const before = text.slice(Math.max(offset - 50, 0), offset).toLowerCase();
      const after = LAST_WORD.exec(before)?.[1];
      if (after === undefined || TELLS_WHEN.test(before)) return [];
      return {
        text: written,
        name: written.replace(".x", ""),
        of: "",
        offset,
        after,
        isAlone: /^\W*version\W+v?[\d.]+\W*$/i.test(text) || /\/badge\/version-v?$/.test(before),
      };
    }),
  ];
}

function fixedSteps(range: string, version: string): number {
  if (range.includes("~")) return version.split(".").length - 1;
  return version.startsWith("0.") ? 2 : 1;
}

function packageIn(written: string): Pick<Facts, "of" | "group"> {
  if (!/[:<]/.test(written)) return { of: written };
  const parts = written.split(/:|(?:<\/?\w+>|\s)+/).filter(Boolean);
  return { of: parts.at(-1) ?? "", group: parts.at(-2) ?? "" };
}

function doubtAbout(claim: Claim<Facts>, version: string, page: string): string | undefined {
  const { of, isPin, document } = claim;
  // A manual shows how to pin a version. A README says what to install, unless it also shows how without a number.
  const isFront = isRootReadme(document.path) || isAgentFile(document.path);
  const isAlsoBare = [" ", "\n", "`", "@latest"].some((end) =>
    ["install", "add", "npx", "-g", "-y"].some((verb) => page.includes(`${verb} ${of}${end}`)),
  );
  if (claim.after !== undefined && !(claim.isAlone && isRootReadme(document.path)))
    return "nothing shows that it is meant as the present version";
  if (isPin && (!isFront || isAlsoBare)) return "it may show how to pin a version";
  if (BY_PATH.example(document.path))
    return "a sample may stay on the version that it was made for";
  // Many projects raise the number when they start on a release, with no mark to show it.
  const [stated, own] = [claim.name, version].map((one) => /^(\d+\.\d+)\.(\d+)$/.exec(one));
  if (
    of !== "" &&
    stated &&
    own &&
    stated[1] === own[1] &&
    Number(own[2]) - Number(stated[2]) === 1
  )
    return "it may still be the latest release";
  return isOnPurpose(claim) ? "it may name that version on purpose" : undefined;
}

/** Whether the words around a version give a reason for an old one. */
export function isOnPurpose(claim: Claim): boolean {
  const { prose, headings } = claim.setting();
  const words = prose.replace(/https?:\S+/g, "");
  return (
    isGivenAsExample(claim) ||
    ON_PURPOSE.test(`${claim.document.path} ${headings.at(-1) ?? ""} ${words}`)
  );
}
