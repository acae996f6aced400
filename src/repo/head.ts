import { userInfo } from "node:os";
import { splitNul } from "./git.js";
import type { Repo } from "./repo.js";

export interface Head {
  branch: string | null;
  commit: string | null;
  /** Tracked files have uncommitted changes. */
  dirty: boolean;
}

export async function readHead(repo: Repo): Promise<Head> {
  if (!repo.isGit) return { branch: null, commit: null, dirty: false };
  const status = ["status", "--porcelain=v2", "--branch", "--no-ahead-behind", "-uno", "-z"];
  const entries = splitNul(await repo.git(status));
  const header = (name: string): string | null => {
    const value = entries.find((entry) => entry.startsWith(`# branch.${name} `))?.split(" ")[2];
    return value === undefined || /^\((initial|detached)\)$/.test(value) ? null : value;
  };
  const dirty = entries.some((entry) => !entry.startsWith("# "));
  return { branch: header("head"), commit: header("oid"), dirty };
}

export interface Remote {
  host: string;
  /** `owner/name`. */
  repository: string;
  /** The scheme, host and port of an http or https remote. */
  origin?: string;
}

/** The `origin` remote, or else the first, where it is hosted somewhere. */
export function readRemote(repo: Repo): Promise<Remote | undefined> {
  // A copy has no remote to push to, but a check must know the repository's own address there too.
  return (repo.original ?? repo).shared(findRemote);
}

async function findRemote(repo: Repo): Promise<Remote | undefined> {
  if (!repo.isGit) return undefined;
  const listing = await repo.git(["config", "--get-regexp", "^remote\\..*\\.url$"], { ok: [0, 1] });
  const remotes = listing.split("\n");
  const line = remotes.find((remote) => remote.startsWith("remote.origin.url ")) ?? remotes[0];
  return parseRemote(line?.slice(line.indexOf(" ") + 1) ?? "");
}

/** The default branch of `origin`, where the clone has recorded it. */
export function readTrunk(repo: Repo): Promise<string | undefined> {
  return (repo.original ?? repo).shared(findTrunk);
}

async function findTrunk(repo: Repo): Promise<string | undefined> {
  if (!repo.isGit) return undefined;
  const ref = await repo.git(["symbolic-ref", "-q", "refs/remotes/origin/HEAD"], { ok: [0, 1] });
  return /^refs\/remotes\/origin\/(.+)/.exec(ref)?.[1];
}

export function parseRemote(url: string): Remote | undefined {
  const [, host, path] =
    /^(?:https?|ssh|git):\/\/(?:[^/]*@)?([^/:]+)(?::\d+)?\/(.+)$/.exec(url) ??
    /^(?:[^/@]+@)?([^/:]+):(?!\/\/)(.+)$/.exec(url) ??
    [];
  const steps = path?.replace(/(\.git)?\/*$/, "").split("/") ?? [];
  if (!host || steps.length < 2) return undefined;
  const origin = url.startsWith("http") ? URL.parse(url)?.origin : undefined;
  return { host, repository: steps.slice(-2).join("/"), origin };
}

/** Who is at the keyboard, as git or else the system knows them. */
export async function personOf(repo: Repo): Promise<string> {
  const setting = async (name: string): Promise<string> =>
    (await repo.git(["config", name], { ok: [0, 1] })).trim();
  const [name, email] = await Promise.all([setting("user.name"), setting("user.email")]);
  return [name, email && `<${email}>`].filter(Boolean).join(" ") || userInfo().username;
}
