import { memoize, once } from "../../domain/collections.js";
import { folderOf, joined } from "../../domain/paths.js";
import { languageOf } from "../../repo/languages.js";
import type { Repo } from "../../repo/repo.js";
import { readOrNote } from "../../repo/unread.js";

const LICENCES = ["LICENSE", "LICENSE.md", "LICENSE.txt", "LICENSE-MIT", "LICENCE", "COPYING"];
const MANIFESTS = ["package.json", "pyproject.toml", "Cargo.toml"];
const CREDITS = ["NOTICE", "AUTHORS", "README.md", ...MANIFESTS];
/** The words around a project's name in "The Kiln Team". */
const GROUP = /^the |( (team|authors|contributors|developers|maintainers|project|community))+$/gi;
const HOLDER =
  /^\W*Copyright:? (?:\(c\)|©)?[\d\s,-]+(?:present,? )?(?:by )?(\p{L}[\p{L}. ]*\p{L})/gimu;
const AUTHOR = /^\W*author:? +(\p{L}[\p{L}. ]*\p{L})/imu;
const LICENCE = /^\W*(?:licen[sc]e:|(?<=@)license) +(?!see\b|https?:)([a-z]+)/im;
const COPY_NOTICE =
  /\b(?:file|code|module|package|script) (?:is|was) (?:\w+ )?(?:copied|vendored|taken) from\b/i;
/** Further down, these words are about one function. */
const HEADER_NOTICE =
  /^\W*(?:(?:\w+ ){0,2}(?:copied|vendored|adapted|ported|forked|borrowed) from|(?:\w+ ){0,2}(?:imported|taken|extracted|derived|modified) from\W+https?:|(?:\w+ ){0,4}(?:copy|fork|port) of\W+https?:|originally (?:\w+ )?(?:by|from)\b)/im;
/** `Source:`, and then the address of a file in a repository. */
const UPSTREAM =
  /^\W*(?:(?:original )?sources?|upstream|origin(?:al)?|based on|(?:taken |synced )?from)\W+https?:\/\/\S*(?:\/(?:blob|tree|raw)\/|raw\.githubusercontent)/im;
/** A library keeps its name and version at the top of each release. */
const BANNER = /^\/\*!?[\s*]+([\w.-]+)[^\n]{0,40} v\d+\.\d+\.\d/;
/** The comments before the first statement. */
const HEADER = /^(?:\s+|\/\*[^]*?(?:\*\/|$)|"""[^]*?(?:"""|$)|(?:\/\/|#[!\s]|--|<\?).*)*/;
const SAMPLE = 40;

/** Tells why a file that is not known to be vendored may still be another project's. */
export async function copySign(
  repo: Repo,
): Promise<(path: string, text: string) => string | undefined> {
  const files = await repo.files();
  const textsIn = (folder: string, names: readonly string[]): string =>
    names.map((name) => readOrNote(repo, joined(folder, name), [])).join("\n");
  const credits = once(() => textsIn("", [...LICENCES, ...CREDITS]).toLowerCase());
  const ownNames = once(() => {
    const titles = textsIn("", ["README.md"]).match(/^# .*/m) ?? [];
    const names = textsIn("", MANIFESTS).match(/(?<=^ {0,4}"?name"? ?[:=] *")[^"]+/gm) ?? [];
    return new Set([...titles, ...names].flatMap((name) => name.split("/")).map(lettersOf));
  });
  const isCredited = (holder: string): boolean =>
    credits().includes(holder.toLowerCase()) ||
    ownNames().has(lettersOf(holder.replace(GROUP, "")));
  const foreignLicence: (folder: string) => string | undefined = memoize((folder) => {
    if (folder === "") return undefined;
    const [holder] = holdersIn(textsIn(folder, LICENCES));
    if (holder === undefined) return foreignLicence(folderOf(folder));
    // A licence such as Apache's names no holder at the root, so nothing can be compared.
    const isForeign = /copyright.*\d{4}/.test(credits()) && !isCredited(holder);
    return isForeign
      ? `${folder}/ has its own licence, from ${holder}, so it may be a copy.`
      : undefined;
  });
  const sampledHeaders = once(() => {
    const sources = files.filter((path) => languageOf(path) !== undefined);
    const step = Math.ceil(sources.length / SAMPLE);
    return sources
      .filter((_, index) => index % step === 0)
      .map((path) => headerOf(readOrNote(repo, path, []) ?? "").toLowerCase());
  });
  // The project's own holder is credited at the root, or heads many of its files.
  const isOurs = memoize((holder: string) => {
    const name = holder.toLowerCase();
    if (isCredited(holder)) return true;
    const headers = sampledHeaders();
    return headers.filter((header) => header.includes(name)).length * 4 >= headers.length;
  });
  return (path, text) => {
    const header = headerOf(text);
    if (COPY_NOTICE.test(text.slice(0, 1500)) || HEADER_NOTICE.test(header))
      return "The file says that it is a copy of other code.";
    if (UPSTREAM.test(header)) return "Its header names an upstream source, so it may be a copy.";
    const library = BANNER.exec(header)?.[1];
    if (library && !credits().includes(library.toLowerCase()))
      return `Its header is that of a release of ${library}, so it may be a copy.`;
    const [author, licence] = [AUTHOR.exec(header)?.[1], LICENCE.exec(header)?.[1]];
    if (author && licence && !credits().includes(licence.toLowerCase()) && !isOurs(author))
      return `It has its own author and licence, ${author} and ${licence}, so it may be a copy.`;
    const holders = holdersIn(header);
    return holders.length > 0 && !holders.some((holder) => isOurs(holder))
      ? `Its copyright is that of ${holders[0]}, unlike the rest of the project, so it may be a copy.`
      : foreignLicence(folderOf(path));
  };
}

function lettersOf(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}]/gu, "");
}

function headerOf(text: string): string {
  return HEADER.exec(text.slice(0, 1500))?.[0] ?? "";
}

function holdersIn(text: string): string[] {
  return [...text.matchAll(HOLDER)].map(([, holder = ""]) =>
    holder.replace(/\.? +(?:All rights reserved|and (?:\w+ )?contributors).*/i, ""),
  );
}
