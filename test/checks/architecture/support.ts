import { check } from "../../../src/checks/architecture/check.js";
import { CONTRACT_FILE } from "../../../src/checks/architecture/files.js";
import { runCheck } from "../../support/check.js";
import type { Files } from "../../support/repo.js";

export const ui = { id: "ui", paths: ["src/ui/**"], requires: ["core"] };
export const core = { id: "core", paths: ["src/core/**"], public: ["src/core/index.ts"] };

export const SOURCES = {
  "src/ui/page.ts": 'import "../core/index.js";\n',
  "src/core/index.ts": 'export * from "./db.js";\n',
  "src/core/db.ts": "export const db = 1;\n",
};

export function contract(fields: object = {}): Files {
  return {
    [CONTRACT_FILE]: JSON.stringify({ version: 1, components: [ui, core], ...fields }, null, 2),
  };
}

/** Each finding as `kind path:line`. */
export async function places(repo: { root: string }) {
  const { observations } = await runCheck(check, repo);
  return observations.map(({ kind, path, line }) => `${kind} ${path}${line ? `:${line}` : ""}`);
}
