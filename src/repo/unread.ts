import { lstatSync } from "node:fs";
import { groupBy } from "../domain/collections.js";
import { codeOf } from "../domain/errors.js";
import { ruleScope } from "../domain/globs.js";
import type { Gap } from "../domain/outcome.js";
import { foldersAbove } from "../domain/paths.js";
import type { Rule } from "../domain/rule.js";
import { count } from "../domain/text.js";
import { UnreadableFile } from "./file-bytes.js";
import type { Repo } from "./repo.js";

/** A file's text. One that cannot be read is added to `gaps`, so that it never passes as clean. */
export function readOrNote(repo: Repo, path: string, gaps: Gap[]): string | undefined {
  return noting(gaps, () => repo.text(path));
}

export function bytesOrNote(
  repo: Repo,
  path: string,
  gaps: Gap[],
  limit?: number,
): Buffer | undefined {
  return noting(gaps, () => repo.bytes(path, limit));
}

function noting<T>(gaps: Gap[], read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof UnreadableFile)) throw error;
    const { path, message } = error;
    if (!gaps.some((gap) => gap.path === path)) gaps.push({ path, message });
    return undefined;
  }
}

const CAUSES = {
  sparse: "it is not checked out. Run `git sparse-checkout disable`",
  name: "the name is not UTF-8. Rename it",
  refused: "the system refuses access. Correct the permissions",
  link: "it is a link, checked out as plain text. Clone with core.symlinks=true",
};

interface Unread {
  path: string;
  cause: keyof typeof CAUSES;
}

/** The files in a rule's scope that git knows and this checkout does not let anything read. A deleted file is not one. */
export async function unreadGaps(
  repo: Repo,
  rule: Pick<Rule, "paths" | "exclude">,
): Promise<Gap[]> {
  const unread = await repo.shared(findUnread);
  if (unread.length === 0) return [];
  const [inScope, folders] = [ruleScope(rule), await repo.folders()];
  // One entry stands for a whole folder that is not there.
  const topOf = (path: string): string =>
    foldersAbove(path).findLast((folder) => folder !== "" && !folders.has(folder)) ?? path;
  const groups = groupBy(
    unread.filter(({ path }) => inScope(path)),
    ({ path }) => topOf(path),
  );
  return [...groups].map(([path, files]) => {
    const { cause, path: first } = files[0] as Unread;
    const what = path === first ? path : `${path}/ (${count(files.length, "file")})`;
    return {
      path,
      message: `${what} was not read: ${CAUSES[cause]}, or add it to the rule's Exclude.`,
    };
  });
}

async function findUnread(repo: Repo): Promise<Unread[]> {
  const [listed, files, tracked] = await Promise.all([repo.listed(), repo.files(), repo.tracked()]);
  const present = new Set(files);
  const absent = listed.filter((path) => !present.has(path) && tracked.get(path) !== "160000");
  const hidden = await repo.hiddenFromStatus();
  const missing = absent.flatMap((path): Unread[] => {
    const cause = hidden.has(path) ? "sparse" : whyAbsent(repo, path);
    return cause ? [{ path, cause }] : [];
  });
  return [...missing, ...(await linksAsText(repo))];
}

function whyAbsent(repo: Repo, path: string): Unread["cause"] | undefined {
  if (path.includes("\ufffd")) return "name";
  try {
    lstatSync(`${repo.root}/${path}`, { throwIfNoEntry: false });
    return undefined;
  } catch (error) {
    return codeOf(error) === "ENOTDIR" ? undefined : "refused";
  }
}

async function linksAsText(repo: Repo): Promise<Unread[]> {
  const links: Unread[] = [];
  for (const [path, mode] of await repo.tracked()) {
    if (mode === "120000" && repo.kindOf(path) === "file") links.push({ path, cause: "link" });
  }
  if (links.length === 0) return [];
  const setting = await repo.git(["config", "--type=bool", "core.symlinks"], { ok: [0, 1] });
  return setting.trim() === "false" ? links : [];
}
