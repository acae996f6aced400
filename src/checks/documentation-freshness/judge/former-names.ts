import { memoize, once } from "../../../domain/collections.js";
import { nameOf } from "../../../domain/paths.js";
import { UNCOMMITTED } from "../../../repo/history/context.js";
import { textsAt } from "../../../repo/history/contents.js";
import type { DocHistory } from "../doc-history.js";
import { isManifest } from "../manifests.js";
import type { Tree } from "../tree.js";

const FORK =
  /\b(fork(ed)? (of|from)|(a|this|our) (\w+ )?fork\b(?! (it|the|this))|upstream (repo|project))/i;
const STATED =
  /(?:\b(?:repository|homepage|source(?:_code_uri| code)?)\b["'\] ]*[:=]|<url>|^module )[^]{0,80}?github\.com[/:]([\w.-]+\/[\w.-]*\w)/im;
/** What a README says of its own repository alone: how its workflows fare. */
const BADGE = /github\.com\/([\w.-]+\/[\w.-]+)\/(?:actions\/)?workflows\/[^\s"')]+\/badge\.svg/g;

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
    readonly presentName = "",
  ) {}

  /** Whether a manifest at the root still gives that `owner/name` as its own, or a badge does and only the owner has changed. */
  isStated(repository: string): boolean {
    const isShown = this.#hasOwnName(repository) && this.#inBadges().includes(repository);
    return (isShown || this.#stated().includes(repository)) && !this.#isFork();
  }

  /** The same, or one did just before `commit` and only the owner has changed. */
  async wasStated(repository: string, commit: string | undefined): Promise<boolean> {
    if (commit === undefined) return this.#hasOwnName(repository) && this.isStated(repository);
    if (this.isStated(repository)) return true;
    if (commit === UNCOMMITTED || this.#isFork() || !this.#hasOwnName(repository)) return false;
    return (await this.#statedBefore(commit)).includes(repository);
  }

  /** One with another name may be a project whose history was merged in, and which still has its files. */
  #hasOwnName(repository: string): boolean {
    return nameOf(this.presentName.toLowerCase()) === nameOf(repository);
  }

  readonly #manifests = once(() => this.tree.filesIn("").filter(isManifest));

  readonly #stated = once(() =>
    statedIn(this.#manifests().map((file) => this.tree.read(file, []))),
  );

  readonly #readme = once(() =>
    this.tree
      .filesIn("")
      .flatMap((file) => (/^readme\b/i.test(file) ? this.tree.read(file, []) : []))
      .join("\n"),
  );

  /** Beside a badge with the present name, any other is another repository's. */
  readonly #inBadges = once(() => {
    const names = [...this.#readme().matchAll(BADGE)].map(([, name = ""]) => name.toLowerCase());
    return names.includes(this.presentName.toLowerCase()) ? [] : names;
  });

  readonly #isFork = once(() => FORK.test(this.#readme()));

  readonly #statedBefore = memoize(async (commit: string) => {
    const names = this.#manifests().map((file) => `${commit}^:${file}`);
    const texts = await this.past.ask("Former addresses", () => textsAt(this.past, names));
    return statedIn(texts?.values() ?? []);
  });
}
