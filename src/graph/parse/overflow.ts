import { spawnSync } from "node:child_process";
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";

// The native parser was seen to overflow between 4,000 and 8,000 levels.
const SAFE_BRACKET_DEPTH = 500;
const SAFE_CHAIN_LINKS = 3000;

const TRIAL = `const [, parser, path] = process.argv;
const { parseSync } = await import(parser);
const { readFileSync } = await import("node:fs");
parseSync(path, readFileSync(0, "utf8"), { lang: /js$/.test(path) ? "jsx" : undefined });`;

/**
 * The native parser recurses, and a stack overflow there ends the process with no error to catch.
 * So the rare file that could nest that deeply is first tried in a process of its own.
 */
export function overflowsParser(path: string, text: string): boolean {
  if (!mayNestDeeply(text)) return false;
  const parser = pathToFileURL(createRequire(import.meta.url).resolve("oxc-parser")).href;
  const args = ["--input-type=module", "--eval", TRIAL, "--", parser, path];
  const trial = spawnSync(process.execPath, args, {
    input: text,
    stdio: ["pipe", "ignore", "ignore"],
  });
  return trial.status !== 0;
}

function mayNestDeeply(text: string): boolean {
  if (text.length <= SAFE_CHAIN_LINKS) return false;
  let [depth, links] = [0, 0];
  for (const token of text.match(/[([{)\]}?=<!]|else/g) ?? []) {
    if (token === "(" || token === "[" || token === "{") depth++;
    else if (token === ")" || token === "]" || token === "}") depth = Math.max(0, depth - 1);
    else links++;
    if (depth > SAFE_BRACKET_DEPTH || links > SAFE_CHAIN_LINKS) return true;
  }
  return false;
}
