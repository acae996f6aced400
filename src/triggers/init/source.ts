import { existsSync, realpathSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import npa from "npm-package-arg";
import { InputError } from "../../domain/errors.js";
import type { Repo } from "../../repo/repo.js";

/** Where harness-gc can be installed from. */
export interface Source {
  /** For npm: a URL, an absolute path, or a path from the repository's root. It holds no credentials. */
  spec: string;
  /** What CI will lack to reach it. */
  obstacle?: "local" | "credentials";
}

/** npm 12 refuses a git or tarball URL without these, and older versions pass over them. */
export const ALLOW_URLS = "--allow-git=root --allow-remote=root";

const GUARDED = { obstacle: "credentials" } as const;
const TARBALL = /\.(?:tgz|tar\.gz)$/;

/** The source that a git URL, a tarball or a checkout stands for. Paths are relative to `from`. */
export function readSource(given: string, repo: Repo, from: string): Source | undefined {
  const text = given.trim();
  // eslint-disable-next-line no-control-regex -- none of these may reach a workflow
  if (text === "" || /[\x00-\x1f`]|\$\{\{/.test(text)) return undefined;
  try {
    if (text.startsWith("git+file:")) return { spec: text, obstacle: "local" };
    if (text.startsWith("file://")) return localSource(fileURLToPath(text), repo);
    const path = resolve(from, text.replace(/^file:/, ""));
    const isPath = /^(?:file:|[./])/.test(text) || TARBALL.test(text) || text.includes("/");
    return isPath && existsSync(path) ? localSource(path, repo) : remoteSource(text);
  } catch {
    // Neither npm nor URL can read it.
    return undefined;
  }
}

export function demandSource(given: string, repo: Repo): Source {
  const source = readSource(given, repo, process.cwd());
  if (source) return source;
  if (/^[./]/.test(given) && !existsSync(given)) {
    throw new InputError(
      `--source ${given} does not exist.`,
      "Put the tarball there first: `npm pack` in a clone of harness-gc makes one.",
    );
  }
  throw new InputError(
    "--source is not a git URL, a tarball's URL, or the path of a tarball or a git checkout.",
    "Write it like git+https://HOST/OWNER/harness-gc.git#COMMIT or ./vendor/harness-gc.tgz. A bare name could be anyone's package.",
  );
}

function localSource(given: string, repo: Repo): Source | undefined {
  const path = realpathSync(given);
  const inside = repo.inside(path);
  if (TARBALL.test(path))
    return inside ? { spec: `./${inside}` } : { spec: path, obstacle: "local" };
  if (!existsSync(join(path, ".git")) && !existsSync(join(path, "HEAD"))) return undefined;
  return inside === ""
    ? { spec: "." }
    : { spec: `git+${pathToFileURL(path).href}`, obstacle: "local" };
}

function remoteSource(text: string): Source | undefined {
  // npm would take a mistyped path for someone's repository on GitHub.
  if (!text.includes(":")) return undefined;
  const spec = text
    .replace(/^([\w.-]+@[\w.-]+):(?!\/\/)\/?/, "git+ssh://$1/")
    .replace(/^(?=ssh:|https?:[^#]*\.git\/?(?:#|$))/, "git+");
  const { type, hosted, name, gitCommittish } = npa(spec);
  if (name || (type !== "git" && type !== "remote")) return undefined;
  if (hosted) {
    // A runner has no SSH key, and the hosts that npm knows serve the same repository over HTTPS.
    const url = `git+https://${hosted.domain}/${hosted.user}/${hosted.project}.git`;
    const isGuarded = /https?:\/\/[^/]*@/.test(spec);
    return { spec: gitCommittish ? `${url}#${gitCommittish}` : url, ...(isGuarded && GUARDED) };
  }
  const url = new URL(spec);
  const isGuarded = Boolean(url.username || url.password || url.search);
  const isSsh = url.protocol.includes("ssh");
  url.password = url.search = "";
  if (!isSsh) url.username = "";
  return { spec: url.href, ...((isSsh || isGuarded) && GUARDED) };
}
