import { type ParseError, parse } from "jsonc-parser";
import { lineAt } from "../../../domain/text.js";
import { tableAt, textOf } from "../loose.js";
import type { Lock, Locked, SourceFile } from "../model.js";
import { lineIndex } from "./lines.js";
import { npmProvenance, splitDescriptor } from "./package-json.js";

/** bun.lock. A package is filed under its own name, or under `parent/name` where versions differ. */
export function readBunLock({ text }: SourceFile): Lock {
  const errors: ParseError[] = [];
  const data = tableAt(parse(text, errors, { allowTrailingComma: true }));
  if (errors[0]) throw new Error(`line ${lineAt(text, errors[0].offset)} is not valid JSON`);
  if (typeof data.lockfileVersion !== "number") throw new Error("it has no lockfileVersion");
  const lines = lineIndex(text, (line) => /^\s*"([^"]+)": ?\[/.exec(line)?.[1]);
  const byKey = new Map<string, Locked>();
  for (const [key, entry] of Object.entries(tableAt(data.packages))) {
    if (Array.isArray(entry)) byKey.set(key, { ...locked(entry), line: lines.get(key) });
  }
  const members = tableAt(data.workspaces);
  return {
    packages: [...byKey.values()],
    hasMember: (folder) => Object.hasOwn(members, folder),
    resolve: (folder, { key }) => {
      const member = folder && textOf(tableAt(members, folder).name);
      const found = (member ? byKey.get(`${member}/${key}`) : undefined) ?? byKey.get(key);
      return found ? [found] : [];
    },
  };
}

function locked([id, source]: unknown[]): Locked {
  const [name, version] = splitDescriptor(textOf(id) ?? "");
  if (/^\d/.test(version)) return { name, version, ...npmProvenance(textOf(source)) };
  const isLocal = /^(?:(?:workspace|link|file|root):|[./])/.test(version);
  return { name, version, origin: isLocal ? "local" : "remote" };
}
