import type { Command } from "commander";
import { wholeNumber } from "./options.js";

export interface IssueLimits {
  maxIssues?: number;
  maxOpen?: number;
}

export function withIssueLimits(command: Command): Command {
  return command
    .option("--max-issues <n>", "new issues in one run (default: 10)", wholeNumber(0))
    .option("--max-open <n>", "issues open at once (default: 20)", wholeNumber(0));
}
