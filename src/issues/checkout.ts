import { once } from "../domain/collections.js";
import { readOrNote } from "../repo/unread.js";
import type { Position } from "../tracker/tracker.js";
import { unlessGitFails } from "../repo/git.js";
import { parseRemote, readHead } from "../repo/head.js";
import { textsAt } from "../repo/history/contents.js";
import type { Repo } from "../repo/repo.js";
import type { TrackerContext } from "./tracker.js";

const USUAL_DEFAULTS = ["main", "master", "trunk"];

/** What the local repository knows of a report's commit. One that lacks the commit knows nothing. */
export class Checkout {
  readonly #repo: Repo;
  readonly #signal: AbortSignal;
  readonly #repository: string;
  readonly #commit: string | null;

  constructor({ repo, signal }: TrackerContext, repository: string, commit: string | null) {
    this.#repo = repo;
    this.#signal = signal ?? new AbortController().signal;
    this.#repository = repository.toLowerCase();
    this.#commit = commit;
  }

  /** The branch that the remote's HEAD names, or else the first usual name that is a branch. */
  async defaultBranch(runsBranch: string | null): Promise<string | undefined> {
    const remote = `refs/remotes/${(await this.#remote()) ?? "origin"}/`;
    const head = await this.#ask("symbolic-ref", "--quiet", `${remote}HEAD`);
    if (head?.startsWith(remote)) return head.slice(remote.length).trim();
    for (const name of USUAL_DEFAULTS) {
      if (name === runsBranch || (await this.#tip(name))) return name;
    }
    return undefined;
  }

  /** How the commit stands to a branch: as last fetched from the server, or failing that, as it is here. */
  async positionOn(branch: string): Promise<Position | undefined> {
    const tip = await this.#tip(branch);
    return tip === undefined ? undefined : this.positionTo(tip);
  }

  /** How the commit stands to another. Undefined when the history here does not tell. */
  async positionTo(other: string): Promise<Position | undefined> {
    const [base, head] = [await this.#resolve(other), await this.#own()];
    if (!base || !head) return undefined;
    if (base === head) return "identical";
    const fork = (await this.#ask("merge-base", base, head))?.trim();
    if (!fork) return (await this.#repo.history()) === "full" ? "diverged" : undefined;
    return fork === head ? "behind" : fork === base ? "ahead" : "diverged";
  }

  /** A file's text at the commit. Null when there is no such file, undefined when it cannot be read here. */
  async textOf(path: string): Promise<string | null | undefined> {
    const head = await this.#repo.shared(readHead);
    if (head.commit === this.#commit && !head.dirty) return this.#onDisk(path);
    const name = `${this.#commit}:${path}`;
    const entry = await this.#ask("--literal-pathspecs", "ls-tree", `${this.#commit}`, "--", path);
    if (entry === "") return null;
    if (!entry?.startsWith("100")) return undefined;
    return (await textsAt({ repo: this.#repo, signal: this.#signal }, [name])).get(name);
  }

  #onDisk(path: string): string | null | undefined {
    return this.#repo.kindOf(path) === undefined ? null : readOrNote(this.#repo, path, []);
  }

  async #tip(branch: string): Promise<string | undefined> {
    const remote = await this.#remote();
    const fetched = remote && (await this.#resolve(`refs/remotes/${remote}/${branch}`));
    return fetched || this.#resolve(`refs/heads/${branch}`);
  }

  // What was fetched from a fork or a folder says nothing of what the server's repository holds.
  readonly #remote = once(async (): Promise<string | undefined> => {
    const listing = (await this.#ask("config", "--get-regexp", "^remote\\..*\\.url$")) ?? "";
    return [...listing.matchAll(/^remote\.(\S+)\.url (.*)$/gm)].find(
      ([, , url = ""]) => parseRemote(url)?.repository.toLowerCase() === this.#repository,
    )?.[1];
  });

  readonly #own = once(async (): Promise<string | undefined> =>
    this.#repo.isGit && this.#commit ? this.#git(lookUp(this.#commit)).then(hashIn) : undefined,
  );

  async #resolve(revision: string): Promise<string | undefined> {
    return hashIn(await this.#ask(...lookUp(revision)));
  }

  async #ask(...args: string[]): Promise<string | undefined> {
    return (await this.#own()) && this.#git(args);
  }

  async #git(args: string[]): Promise<string | undefined> {
    return unlessGitFails(this.#repo.git(args, { signal: this.#signal }));
  }
}

function lookUp(revision: string): string[] {
  return ["rev-parse", "--verify", "--quiet", "--end-of-options", `${revision}^{commit}`];
}

function hashIn(output: string | undefined): string | undefined {
  return output?.trim() || undefined;
}
