import type { Check, CheckContext } from "../../src/checks/check.js";
import { newRule, type Rule } from "../../src/domain/rule.js";
import { openRepo } from "../../src/repo/repo.js";
import { tempFolder } from "./repo.js";

type Overrides = Partial<Omit<CheckContext, "rule" | "now">> & {
  rule?: Partial<Rule>;
  now?: string;
};

/** Runs a built-in check on a repository, with no engine around it. */
export async function runCheck(
  check: Check,
  { root }: { root: string },
  { rule, now = "2026-06-30", ...rest }: Overrides = {},
) {
  return check({
    repo: await openRepo(root),
    rule: newRule({ name: "Rule under test", ...rule }),
    harness: undefined,
    now: new Date(now),
    offline: true,
    env: process.env,
    stateFolder: tempFolder(),
    signal: new AbortController().signal,
    ...rest,
  });
}
