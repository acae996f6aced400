import { readFileSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { type Node, parseTree } from "jsonc-parser";
import { InputError, messageOf } from "../domain/errors.js";
import { parseJson } from "../domain/json.js";
import { secretMasker } from "../domain/secrets.js";
import { clip, lineAt, readableText } from "../domain/text.js";
import { parseRemote } from "../repo/head.js";
import { type System, systemId } from "./system.js";

const MAX_BYTES = 4 * 1024 * 1024;
const SHAPE =
  'Write { "systems": { "web": { "path": "code/web" }, "billing": { "repo": "org/billing" } } }.';
const SECRET_KEY =
  /(?:token|secret|passw(?:or)?d|passphrase|credentials?|(?:api|access|private|ssh|secret|deploy)[_-]?key|(?:^|[_-])(?:pat|auth|authorization))$/i;
// An ssh URL names a user. In an http one, a user alone is how tokens are passed.
const URL_SECRET =
  /^\s*(?:https?:\/\/[^/]*@|(?:[\w+]+:\/\/)?[^\s/:@]*:[^\s/]*@)|[?&][\w-]{0,30}token=/i;

type Refuse = (at: Node, problem: string, remedy: string) => never;
interface Entry {
  key: string;
  at: Node;
  value: Node;
}

/** The systems that a fleet file lists. Anything wrong with it is an InputError with its line. */
export function readFleetFile(file: string, env: NodeJS.ProcessEnv): System[] {
  const text = readText(file);
  parseJson(text, file);
  const refuse: Refuse = (at, problem, remedy) => {
    throw new InputError(`${file}:${lineAt(text, at.offset)}: ${problem}`, remedy);
  };
  const root = parseTree(text) ?? { type: "null", offset: 0, length: 0 };
  const list = entriesOf(root, refuse).find(({ key }) => key === "systems")?.value;
  refuseCredentials(root, "", { list, mask: secretMasker(env), refuse });
  if (list?.type !== "object") {
    return refuse(
      list ?? root,
      '"systems" must be an object, with an entry for each system.',
      SHAPE,
    );
  }
  const entries = entriesOf(list, refuse);
  if (entries.length === 0) refuse(list, '"systems" is empty, so there is nothing to scan.', SHAPE);
  return entries.map((entry) => systemOf(entry, dirname(resolve(file)), refuse));
}

function readText(file: string): string {
  try {
    if (statSync(file).size > MAX_BYTES) throw new Error("it is over the limit of 4 MiB");
    return readableText(readFileSync(file));
  } catch (error) {
    throw new InputError(
      `${file} cannot be read: ${messageOf(error)}`,
      "Name a fleet's JSON file.",
    );
  }
}

// JSON.parse would keep the last of two equal keys, and a system would silently go unscanned.
function entriesOf(node: Node, refuse: Refuse): Entry[] {
  const entries = new Map<string, Entry>();
  for (const property of (node.type === "object" && node.children) || []) {
    const [at, value] = property.children ?? [];
    if (!at || !value) continue;
    const key = String(at.value);
    if (entries.has(key)) refuse(at, `"${clip(key, 80)}" is there twice.`, "Rename or remove one.");
    entries.set(key, { key, at, value });
  }
  return [...entries.values()];
}

function refuseCredentials(
  node: Node,
  path: string,
  context: { list: Node | undefined; mask: (text: string) => string; refuse: Refuse },
): void {
  const { list, mask, refuse } = context;
  const found = (at: Node, where: string): never =>
    refuse(
      at,
      `${where || "This"} holds a credential, and this file gets committed.`,
      "Remove it, and revoke it if it was shared. Set GITHUB_TOKEN, or let git supply it.",
    );
  const isSecret = (text: string): boolean => URL_SECRET.test(text) || mask(text) !== text;
  if (node.type === "string" && isSecret(String(node.value))) found(node, path);
  if (node.type === "array")
    node.children?.forEach((item) => refuseCredentials(item, path, context));
  for (const { key, at, value } of entriesOf(node, refuse)) {
    if (isSecret(key)) found(at, path);
    const inner = path ? `${path}.${key}` : key;
    // A system may well be called "auth" or "token".
    if (node !== list && SECRET_KEY.test(key)) found(at, inner);
    refuseCredentials(value, inner, context);
  }
}

function systemOf({ key: name, at, value }: Entry, base: string, refuse: Refuse): System {
  if (!name.trim() || name.length > 200) {
    refuse(at, "A system's name must have from 1 to 200 characters.", "Rename it.");
  }
  const fields = entriesOf(value, refuse);
  const field = (wanted: string): string | undefined => {
    const node = fields.find(({ key }) => key === wanted)?.value;
    if (!node) return undefined;
    const text = node.type === "string" ? String(node.value).trim() : "";
    if (text && !text.includes("\0")) return text;
    return refuse(node, `systems.${name}.${wanted} must be text, and not empty.`, SHAPE);
  };
  const [repo, path] = [field("repo"), field("path")];
  if (repo && path) refuse(at, `systems.${name} has both "repo" and "path".`, "Keep one of them.");
  const source = repo ?? path ?? refuse(at, `systems.${name} has no "repo" or "path".`, SHAPE);
  const place = path ? { folder: resolve(base, path) } : repoPlace(source, base);
  if (!place) {
    return refuse(
      at,
      `systems.${name}.repo is neither owner/name nor a git URL.`,
      'Write it like org/billing or https://git.example.com/org/billing.git. A folder goes under "path".',
    );
  }
  const hosted = "github" in place ? place.github : repo && parseRemote(repo)?.repository;
  const organisation = field("organisation") ?? field("organization") ?? hosted?.split("/")[0];
  return { name, id: systemId(name), source, organisation, place };
}

function repoPlace(repo: string, base: string): System["place"] | undefined {
  if (/^\.{0,2}\//.test(repo)) return { url: resolve(base, repo) };
  if (/^\w[\w.-]*\/(?!\.+$)[\w.-]+$/.test(repo)) return { github: repo.replace(/\.git$/, "") };
  const isUrl = /^(?:https?|ssh|git|file):\/\/.|^(?:\w[\w.-]*@)?\w[\w.-]+:(?!:|\/\/)./.test(repo);
  return isUrl ? { url: repo } : undefined;
}
