import { parseSyml } from "@yarnpkg/parsers";
import { tableAt, textOf } from "../loose.js";
import type { Lock, Locked, SourceFile } from "../model.js";
import { lineIndex } from "./lines.js";
import { npmProvenance, splitDescriptor } from "./package-json.js";

const SECTIONS = ["dependencies", "optionalDependencies", "devDependencies"];

/** pnpm-lock.yaml, formats 5 to 9. A document before the last holds what pnpm itself installs. */
export function readPnpmLock({ text }: SourceFile): Lock {
  const lines = lineIndex(text, (line) => /^ {2}['"]?([^\s'"]+)['"]?:$/.exec(line)?.[1]);
  const documents = text.split(/^---[ \t]*$/m).filter((part) => /^[^#\s]/m.test(part));
  const locks = (documents.length > 0 ? documents : [""]).map((part) => readDocument(part, lines));
  return {
    packages: locks.flatMap(({ packages }) => packages),
    hasMember: (folder, manifest) => locks.some((lock) => lock.hasMember(folder, manifest)),
    resolve: (folder, declared) =>
      locks.flatMap((lock) => lock.resolve(folder, declared)).slice(-1),
  };
}

function readDocument(text: string, lines: Map<string, number>): Lock {
  // Yarn's parser reads any YAML, and fast.
  const data = tableAt(parseSyml(text));
  const format = Number.parseFloat(textOf(data.lockfileVersion) ?? "");
  if (!(format >= 5 && format < 10)) throw new Error("only formats 5 to 9 are known");
  const byId = new Map<string, Locked>();
  for (const [id, entry] of Object.entries(tableAt(data.packages))) {
    byId.set(withoutPeers(id), { ...locked(id, tableAt(entry), format), line: lines.get(id) });
  }
  const importers = data.importers ? tableAt(data.importers) : { ".": data };
  return {
    packages: [...byId.values()],
    hasMember: (folder) => Object.hasOwn(importers, folder),
    resolve: (folder, { key, name }) => {
      const entry = SECTIONS.map((s) => tableAt(importers, folder || ".", s)[key]).find(Boolean);
      const version = withoutPeers(textOf(entry) ?? textOf(tableAt(entry).version) ?? "");
      if (/^(link|file):/.test(version)) return [{ name, version, origin: "local" }];
      // An alias or a repository gives the whole id in place of a version.
      const ids = [`${key}@${version}`, `/${key}@${version}`, `/${key}/${version}`, version];
      return ids.flatMap((id) => byId.get(id) ?? []).slice(0, 1);
    },
  };
}

function withoutPeers(id: string): string {
  return id.replace(/\(.*/s, "");
}

function locked(id: string, entry: Record<string, unknown>, format: number): Locked {
  const plain = withoutPeers(id).slice(format < 9 ? id.indexOf("/") + 1 : 0);
  const [name = plain, version = ""] =
    format < 6
      ? (/^((?:@[^/]+\/)?[^/]+)\/([^_]+)/.exec(plain)?.slice(1) ?? [])
      : splitDescriptor(plain);
  const identity = { name: textOf(entry.name) ?? name, version: textOf(entry.version) ?? version };
  const { type, tarball } = tableAt(entry.resolution);
  if (type) return { ...identity, origin: type === "directory" ? "local" : "remote" };
  // Before format 9, an id from another registry starts with that registry's host.
  if (!tarball && format < 9 && !id.startsWith("/")) {
    return { ...identity, origin: "registry", registry: `https://${id}` };
  }
  return { ...identity, ...npmProvenance(textOf(tarball)) };
}
