import { codeGraph, type GraphOptions } from "../../src/graph/graph.js";
import { openRepo } from "../../src/repo/repo.js";
import { type Files, plainFolder } from "../support/repo.js";

export async function graphOf(files: Files, options?: GraphOptions) {
  return codeGraph(await openRepo(plainFolder(files).root), options);
}

/** Where each import of `from` leads: a path, `package:name`, `standard:name` or `unresolved`. */
export async function resolved(files: Files, from: string) {
  const [file] = await graphOf(files, { include: (path) => path === from });
  return [
    ...file.imports.map(({ target }) => target),
    ...file.externals.map((found) => `${found.standard ? "standard" : "package"}:${found.package}`),
    ...file.unresolved.map(() => "unresolved"),
  ];
}

export const json = JSON.stringify;
