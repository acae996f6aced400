import { existsSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { isObject } from "../../domain/json.js";
import { readableText } from "../../domain/text.js";
import { git } from "../../repo/git.js";
import { sectionOf } from "../../repo/package-json.js";
import type { Repo } from "../../repo/repo.js";
import { readSource, type Source } from "./source.js";

/** Where the copy of harness-gc in `folder` came from, if that can be told. */
export async function originOf(folder: string, repo: Repo): Promise<Source | undefined> {
  if (existsSync(join(folder, ".git"))) {
    const remote = repo.inside(folder) === "" ? undefined : await remoteOf(folder, repo);
    return remote ?? readSource(folder, repo, folder);
  }
  const modules = dirname(folder);
  const record = jsonAt(join(modules, ".package-lock.json"), "packages");
  const entry = record[`node_modules/${basename(folder)}`];
  const resolved = isObject(entry) && entry.resolved;
  return typeof resolved === "string" ? readSource(resolved, repo, dirname(modules)) : undefined;
}

async function remoteOf(checkout: string, repo: Repo): Promise<Source | undefined> {
  const ask = async (...args: string[]): Promise<string> =>
    (await git(checkout, args).catch(() => "")).trim();
  const source = readSource(
    await ask("config", "remote.origin.url").then(asGitUrl),
    repo,
    checkout,
  );
  if (!source || source.obstacle === "local") return undefined;
  // The newest commit here that the remote is known to have.
  const commit =
    (await ask("merge-base", "HEAD", "@{upstream}")) ||
    (await ask("merge-base", "HEAD", "origin/HEAD"));
  return commit ? { ...source, spec: `${source.spec}#${commit}` } : source;
}

function asGitUrl(remote: string): string {
  return remote.replace(/^(?=https?:)/, "git+");
}

/** The version or URL by which the project itself depends on harness-gc. */
export function dependencySpec(repo: Repo): string | undefined {
  const { "harness-gc": spec } = {
    ...sectionOf(repo, "package.json", "dependencies"),
    ...sectionOf(repo, "package.json", "devDependencies"),
  };
  return typeof spec === "string" ? spec : undefined;
}

function jsonAt(file: string, key: string): Record<string, unknown> {
  try {
    const data: unknown = JSON.parse(readableText(readFileSync(file)));
    return isObject(data) && isObject(data[key]) ? data[key] : {};
  } catch {
    return {};
  }
}
