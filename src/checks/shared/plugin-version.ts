import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { InputError } from "../../domain/errors.js";
import { ruleScope } from "../../domain/globs.js";
import { isObject, parseJson } from "../../domain/json.js";
import { readableText } from "../../domain/text.js";
import type { CheckContext } from "../check.js";
import { namedPaths } from "./rule-text.js";

export interface PluginVersion {
  version: string;
  /** Where it was read, in words that hold on any machine. */
  from: string;
}

/** The plugin that defines the HARNESS.md template. */
const PLUGIN = "ai-literacy-superpowers";
const MANIFEST = ".claude-plugin/plugin.json";

export function compareVersions(a: string, b: string): number {
  return a.replace(/^v/, "").localeCompare(b.replace(/^v/, ""), "en", { numeric: true });
}

/** The version of the plugin that ships the template: in the repository, or else as installed. */
export async function findPluginVersion({
  repo,
  rule,
  env,
}: CheckContext): Promise<PluginVersion | undefined> {
  const named = namedPaths(repo, rule).map(({ path }) => path);
  for (const path of (await repo.files()).filter(ruleScope(rule))) {
    const isChosen = rule.paths.length > 0 || named.includes(path);
    if (!(isChosen ? path.endsWith(".json") : basename(path) === "plugin.json")) continue;
    const version = repo.realPath(path) && versionIn(join(repo.root, path), path, isChosen);
    if (version) return { version, from: path };
  }
  if (rule.paths.length > 0) return undefined;
  const [version] = installedManifests(env)
    .flatMap((file) => versionIn(file, file, false) ?? [])
    .sort((a, b) => compareVersions(b, a));
  return version === undefined ? undefined : { version, from: "the installed plugin" };
}

function installedManifests({
  CLAUDE_PLUGIN_ROOT,
  CLAUDE_CONFIG_DIR,
  HOME,
}: NodeJS.ProcessEnv): string[] {
  const settings = CLAUDE_CONFIG_DIR ?? (HOME && join(HOME, ".claude"));
  const marketplaces = settings ? foldersIn(join(settings, "plugins/cache")) : [];
  const releases = marketplaces.flatMap((marketplace) => foldersIn(join(marketplace, PLUGIN)));
  return [...(CLAUDE_PLUGIN_ROOT ? [CLAUDE_PLUGIN_ROOT] : []), ...releases]
    .map((root) => join(root, MANIFEST))
    .filter((file) => existsSync(file));
}

function foldersIn(folder: string): string[] {
  const entries = existsSync(folder) ? readdirSync(folder, { withFileTypes: true }) : [];
  return entries.filter((entry) => entry.isDirectory()).map(({ name }) => join(folder, name));
}

/** Undefined for some other plugin's manifest, whose version says nothing about the template. */
function versionIn(file: string, shown: string, isChosen: boolean): string | undefined {
  const text = readableText(readFileSync(file));
  const root = dirname(file).replace(/[/\\]\.claude-plugin$/, "");
  const isOurs = isChosen || existsSync(join(root, "templates/HARNESS.md"));
  if (!isOurs && !new RegExp(`"name"\\s*:\\s*"${PLUGIN}"`).test(text)) return undefined;
  const manifest = parseJson(text, shown);
  if (isObject(manifest) && typeof manifest.version === "string") return manifest.version;
  throw new InputError(`${shown}: It states no version.`, 'Add one, like "version": "1.2.3".');
}
