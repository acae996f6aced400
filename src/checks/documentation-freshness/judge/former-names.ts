import { memoize, once } from "../../../domain/collections.js";
import { nameOf } from "../../../domain/paths.js";
import { readRemote } from "../../../repo/head.js";
import { UNCOMMITTED } from "../../../repo/history/context.js";
import { textsAt } from "../../../repo/history/contents.js";
import type { DocHistory } from "../doc-history.js";
import { isManifest } from "../manifests.js";
import type { Tree } from "../tree.js";

const FORK =
  /\b(fork(ed)? (of|from)|(a|this|our) (\w+ )?fork\b(?! (it|the|this))|upstream (repo|project))/i;
const STATED =
  /(?:\b(?:repository|homepage|source(?:_code_uri| code)?)\b["'\] ]*[:=]|<url>|^module )[^]{0,80}?github\.com[/:]([\w.-]+\/[\w.-]*\w)/im;

/** The `owner/name`, in lower case, that each of these manifests gives as its project's. */
function statedIn(manifests: Iterable<string | undefined>): string[] {
  return [...manifests].flatMap(
    (text = "") =>
      STATED.exec(text)?.[1]
        ?.toLowerCase()
        .replace(/\.git$/, "") ?? [],
  );
}

/** The other names of a repository that was renamed or transferred. A fork has none: they are its upstream's. */
export class FormerNames {
  constructor(
    readonly tree: Tree,
    readonly past: DocHistory,
  ) {}

  /** Whether a manifest at the root still gives that `owner/name` as its own. */
  isStated(repository: string): boolean {
    return this.#stated().includes(repository) && !this.#isFork();
  }

  /** The same, or one did just before `commit` and only the owner has changed. */
  async wasStated(repository: string, commit: string | undefined): Promise<boolean> {
    if (this.isStated(repository)) return true;
    if (commit === undefined || commit === UNCOMMITTED || this.#isFork()) return false;
    // One with another name may be a project whose history was merged in, and which still has its files.
    const own = (await readRemote(this.tree.repo))?.repository.toLowerCase() ?? "";
    if (nameOf(own) !== nameOf(repository)) return false;
    return (await this.#statedBefore(commit)).includes(repository);
  }

  readonly #manifests = once(() => this.tree.filesIn("").filter(isManifest));

  readonly #stated = once(() =>
    statedIn(this.#manifests().map((file) => this.tree.read(file, []))),
  );

  readonly #isFork = once(() =>
    this.tree
      .filesIn("")
      .some((file) => /^readme\b/i.test(file) && FORK.test(this.tree.read(file, []) ?? "")),
  );

  readonly #statedBefore = memoize(async (commit: string) => {
    const names = this.#manifests().map((file) => `${commit}^:${file}`);
    const texts = await this.past.ask("Former addresses", () => textsAt(this.past, names));
    return statedIn(texts?.values() ?? []);
  });
}
