import { parseSyml } from "@yarnpkg/parsers";
import picomatch from "picomatch";
import { groupBy, unique } from "../../../domain/collections.js";
import { parseJson } from "../../../domain/json.js";
import { beside } from "../../../domain/paths.js";
import { tableAt, textOf, textsOf } from "../loose.js";
import type { Lock, Locked, SourceFile } from "../model.js";
import { lineIndex } from "./lines.js";
import { npmProvenance, readNpmSpec, splitDescriptor } from "./package-json.js";

/** yarn.lock of Yarn 1 and of later releases. */
export function readYarnLock(file: SourceFile): Lock {
  // The Yarn 1 parser refuses the spaces that an editor may leave at the end of a line.
  const text = file.text
    .split("\n")
    .map((line) => line.trimEnd())
    .join("\n");
  const isClassic = !/^"?__metadata"?:/m.test(text);
  // The parser tells the two syntaxes apart by this comment alone, which tools sometimes drop.
  const data = tableAt(parseSyml(isClassic ? `# yarn lockfile v1\n${text}` : text));
  const lines = lineIndex(text, (line) => /^"?([^\s",#][^",]*?)(?:[",]|:$)/.exec(line)?.[1]);
  const byDescriptor = new Map<string, Locked>();
  const byEntry = new Map<unknown, Locked>();
  for (const [key, value] of Object.entries(data)) {
    if (key === "__metadata") continue;
    const descriptors = key.split(", ");
    const [first = ""] = descriptors;
    // The parser gives one Yarn 1 entry again for each further range that leads to it.
    const entry =
      byEntry.get(value) ?? (isClassic ? classic(first, tableAt(value)) : berry(tableAt(value)));
    entry.line ??= lines.get(first);
    byEntry.set(value, entry);
    for (const descriptor of descriptors) byDescriptor.set(descriptor, entry);
  }
  const packages = unique(byDescriptor.values());
  const byName = groupBy(packages, ({ name }) => name);
  const isMember = workspaceMatcher(file);
  return {
    packages,
    hasMember: isMember,
    resolve: (_folder, { key, name, range }) => {
      const exact = byDescriptor.get(`${key}@${range}`) ?? byDescriptor.get(`${key}@npm:${range}`);
      // `resolutions`, patches and catalogs put another range in the lockfile.
      const named = byName.get(name) ?? [];
      return exact ? [exact] : !isClassic && named.length === 1 ? named : [];
    },
  };
}

function classic(descriptor: string, entry: Record<string, unknown>): Locked {
  const { name, origin } = readNpmSpec(...splitDescriptor(descriptor));
  const provenance = origin === "registry" ? npmProvenance(textOf(entry.resolved)) : { origin };
  return { name, version: textOf(entry.version) ?? "", ...provenance };
}

function berry(entry: Record<string, unknown>): Locked {
  const [name, reference] = splitDescriptor(textOf(entry.resolution) ?? "");
  const version = textOf(entry.version) ?? "";
  if (/^(workspace|link|portal|file|exec):/.test(reference))
    return { name, version, origin: "local" };
  if (!/^npm:|^patch:[^#]*@npm(?::|%3A)/.test(reference))
    return { name, version, origin: "remote" };
  const archive = /__archiveUrl=([^&]+)/.exec(reference)?.[1];
  return { name, version, origin: "registry", registry: archive && decodeURIComponent(archive) };
}

function workspaceMatcher({ path, read }: SourceFile): (folder: string) => boolean {
  const manifest = beside(path, "package.json");
  const { workspaces } = tableAt(parseJson(read(manifest) ?? "{}", manifest));
  const globs = [...textsOf(workspaces), ...textsOf(tableAt(workspaces).packages)]
    .map((glob) => glob.replace(/\/$/, ""))
    .filter(Boolean);
  const ignore = globs.filter((glob) => glob.startsWith("!")).map((glob) => glob.slice(1));
  const wanted = globs.filter((glob) => !glob.startsWith("!"));
  const matches = picomatch(wanted, { ignore });
  return (folder) => matches(folder);
}
