import { readdirSync, readFileSync } from "node:fs";
import type { StockRule } from "../harness/catalog.js";
import { packageFile } from "../state/package-files.js";

/** The id of every rule that ships in rules/. */
export function stockIds(): string[] {
  return readdirSync(packageFile("rules"))
    .filter((file) => file.endsWith(".md"))
    .map((file) => file.slice(0, -".md".length));
}

/** As the build parsed it, which spares a run without HARNESS.md the loading of the parser. */
export function stockRule(id: string): Promise<StockRule> {
  const text = readFileSync(packageFile(`dist/rules/${id}.json`), "utf8");
  return Promise.resolve(JSON.parse(text) as StockRule);
}
