import { readdirSync, readFileSync } from "node:fs";
import type { StockRule } from "../harness/catalog.js";
import { packageFile } from "../state/package-files.js";

/** The id of every rule that ships in rules/. */
export function stockIds(): string[] {
  return readdirSync(packageFile("rules"))
    .filter((file) => file.endsWith(".md"))
    .map((file) => file.slice(0, -".md".length));
}

export async function stockRule(id: string): Promise<StockRule> {
  const { parseStockRule } = await import("../harness/catalog.js");
  const path = `rules/${id}.md`;
  return parseStockRule(readFileSync(packageFile(path), "utf8"), path);
}
