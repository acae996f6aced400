import { memoize } from "../../domain/collections.js";
import { folderOf, joined } from "../../domain/paths.js";
import type { Repo } from "../../repo/repo.js";
import { readOrNote } from "../../repo/unread.js";

const LICENCES = ["LICENSE", "LICENSE.md", "LICENSE.txt", "COPYING"];
const HOLDER = /^\W*Copyright (?:\(c\)|©)?[\d\s,-]+(?:present,? )?(\p{L}[\p{L}. ]*\p{L})/imu;
const COPY_NOTICE =
  /\b(?:file|code|module|package|script) (?:is|was) (?:\w+ )?(?:copied|vendored|taken) from\b/i;

/** Tells why a file that is not known to be vendored may still be another project's. */
export function copySign(repo: Repo): (path: string, text: string) => string | undefined {
  const textsIn = (folder: string, names: readonly string[]): string =>
    names.map((name) => readOrNote(repo, joined(folder, name), [])).join("\n");
  const ours = memoize((folder: string) => textsIn(folder, [...LICENCES, "NOTICE", "README.md"]));
  const foreignLicence: (folder: string) => string | undefined = memoize((folder) => {
    if (folder === "") return undefined;
    const holder = HOLDER.exec(textsIn(folder, LICENCES))?.[1];
    if (holder === undefined) return foreignLicence(folderOf(folder));
    // A licence such as Apache's names no holder at the root, so nothing can be compared.
    const isForeign = /copyright.*\d{4}/i.test(ours("")) && !ours("").includes(holder);
    return isForeign
      ? `${folder}/ has its own licence, from ${holder}, so it may be a copy.`
      : undefined;
  });
  return (path, text) =>
    COPY_NOTICE.test(text.slice(0, 1500))
      ? "The file says that it is a copy of other code."
      : foreignLicence(folderOf(path));
}
