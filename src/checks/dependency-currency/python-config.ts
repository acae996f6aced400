import { readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { join, posix } from "node:path";
import { parse } from "smol-toml";
import { InputError, messageOf } from "../../domain/errors.js";
import { readableText } from "../../domain/text.js";
import type { Repo } from "../../repo/repo.js";
import { foldersAbove } from "../../domain/paths.js";
import { loginTest, netrcLogins } from "./logins.js";
import { tablesOf, textsOf } from "./loose.js";
import { isPublicRegistry } from "./public-registries.js";

/** The indexes that may supply any package, not only those that name them. */
interface Indexes {
  main: string[];
  extra: string[];
}

export interface PythonSettings {
  /** Whether a private index may supply the unlocked packages of a manifest. */
  hasPrivateIndex: (path: string) => boolean;
  /** Whether the user's own main index is not the public one. */
  isMirrored: boolean;
}

/** What pip's and uv's configuration says of indexes: the user's, and the repository's in `folders`. */
export function readPythonSettings(
  repo: Repo,
  folders: string[],
  env: NodeJS.ProcessEnv,
): PythonSettings {
  const users = [
    environmentIndexes(env),
    ...pipFiles(env).map((file) => pipIndexes(textAt(file))),
    ...uvFiles(env).map((file) => uvIndexes(file, textAt(file))),
  ];
  const hasLogin = loginTest(
    netrcLogins(textAt(env.NETRC || join(env.HOME ?? homedir(), ".netrc"))),
  );
  const isPrivateEverywhere = users.some(({ main, extra }) =>
    [...main.filter(hasLogin), ...extra].some(isPrivate),
  );
  const withOwnIndex = new Set(
    folders.filter((folder) => {
      const [pip, uv] = [posix.join(folder, "pip.conf"), posix.join(folder, "uv.toml")];
      const found = [pipIndexes(repo.text(pip) ?? ""), uvIndexes(uv, repo.text(uv) ?? "")];
      return found.some(({ main, extra }) => [...main, ...extra].some(isPrivate));
    }),
  );
  return {
    hasPrivateIndex: (path) =>
      isPrivateEverywhere || foldersAbove(path).some((folder) => withOwnIndex.has(folder)),
    isMirrored: users.some(({ main }) => main.some(isPrivate)),
  };
}

/** An index that is a folder is a cache of wheels, not a registry. */
function isPrivate(index: string): boolean {
  return !/^(file:|[./~])/.test(index) && !isPublicRegistry(index);
}

function environmentIndexes(env: NodeJS.ProcessEnv): Indexes {
  // uv lets a name stand before the address.
  const listed = (...names: string[]): string[] =>
    names.flatMap((name) => env[name]?.match(/\S+/g) ?? []).map((it) => it.replace(/^[\w-]+=/, ""));
  return {
    main: listed("PIP_INDEX_URL", "UV_INDEX_URL", "UV_DEFAULT_INDEX"),
    extra: listed("PIP_EXTRA_INDEX_URL", "UV_EXTRA_INDEX_URL", "UV_INDEX"),
  };
}

/** pip's files are Python's kind of INI, in which a value goes on over deeper lines. */
function pipIndexes(text: string): Indexes {
  const setting = /^([ \t]*)(?:--)?(extra[-_])?index[-_]url[ \t]*[=:](.*(?:\n+\1[ \t]+\S.*)*)/gim;
  const indexes: Indexes = { main: [], extra: [] };
  for (const [, , extra, value] of text.replace(/^[ \t]*([#;].*)?$/gm, "").matchAll(setting)) {
    indexes[extra ? "extra" : "main"].push(...(value?.match(/\S+/g) ?? []));
  }
  return indexes;
}

function uvIndexes(file: string, text: string): Indexes {
  const settings = parseSettings(file, text);
  const tables = [settings, ...tablesOf([settings.pip])];
  const named = tables.flatMap(({ index }) => tablesOf(index)).filter(({ explicit }) => !explicit);
  const urls = (key: string, isMain: boolean): string[] => [
    ...textsOf(tables.flatMap((table) => table[key])),
    ...textsOf(named.filter((index) => (index.default === true) === isMain).map(({ url }) => url)),
  ];
  return { main: urls("index-url", true), extra: urls("extra-index-url", false) };
}

function parseSettings(file: string, text: string): Record<string, unknown> {
  try {
    return parse(text);
  } catch (error) {
    throw new InputError(
      `${file} could not be read: ${messageOf(error).split("\n")[0]}`,
      "Fix it, so that private packages can be told from public ones.",
    );
  }
}

function pipFiles(env: NodeJS.ProcessEnv): string[] {
  if (env.PIP_CONFIG_FILE === "/dev/null") return [];
  const home = env.HOME ?? homedir();
  const roots = [
    ...configFolders(env),
    ...["/", home].map((root) => join(root, "Library/Application Support")),
  ];
  const folders = [...roots.map((root) => join(root, "pip")), "/etc", join(home, ".pip")];
  if (env.VIRTUAL_ENV) folders.push(env.VIRTUAL_ENV);
  return [...folders.map((folder) => join(folder, "pip.conf")), ...textsOf([env.PIP_CONFIG_FILE])];
}

function uvFiles(env: NodeJS.ProcessEnv): string[] {
  if (env.UV_CONFIG_FILE) return [env.UV_CONFIG_FILE];
  return [...configFolders(env), "/etc"].map((folder) => join(folder, "uv/uv.toml"));
}

function configFolders(env: NodeJS.ProcessEnv): string[] {
  const users = env.XDG_CONFIG_HOME || join(env.HOME ?? homedir(), ".config");
  return [users, ...(env.XDG_CONFIG_DIRS || "/etc/xdg").split(":")];
}

/** A file that this user cannot read has no say in what they install. */
function textAt(file: string): string {
  try {
    return statSync(file).isFile() ? readableText(readFileSync(file)) : "";
  } catch {
    return "";
  }
}
