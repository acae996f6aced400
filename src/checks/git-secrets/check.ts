import { unique } from "../../domain/collections.js";
import { InputError } from "../../domain/errors.js";
import { type Observation, SECRET_KIND } from "../../domain/finding.js";
import { pathMatcher, ruleScope } from "../../domain/globs.js";
import { ran } from "../../domain/outcome.js";
import type { Rule } from "../../domain/rule.js";
import { count, listSome } from "../../domain/text.js";
import { fileKinds, NOT_THE_PRODUCT } from "../../repo/file-kinds.js";
import { shortHash } from "../../repo/history.js";
import type { Check } from "../check.js";
import { historyGap, noSubjects } from "../shared/coverage.js";
import { type PastLeak, scanHistory } from "./history.js";
import { type Leak, scanWorkingTree } from "./scan.js";

const DEFAULT_COMMITS = 10_000;

export const check: Check = async ({ repo, rule, signal }) => {
  const [inScope, most, history] = [ruleScope(rule), commitLimit(rule), await repo.history()];
  const tree = await scanWorkingTree(repo, inScope, signal);
  const past = history === "none" ? undefined : await scanHistory(repo, inScope, most, signal);
  const present = new Set(tree.leaks.map(({ digest }) => digest));
  // The oldest commit with a value comes last, and is the one that is kept.
  const removed = new Map(
    past?.leaks.filter(({ digest }) => !present.has(digest)).map((it) => [it.digest, it]),
  );
  const leaks = [...tree.leaks, ...removed.values()];
  if (tree.read + tree.gaps.length + leaks.length === 0) return noSubjects(rule, "text files");

  const isAskedFor = pathMatcher(rule.paths);
  const isTestKey = (it: Leak): boolean =>
    fileKinds(repo).isAny(it.path, NOT_THE_PRODUCT) &&
    it.type.startsWith("privatekey/") &&
    !isAskedFor(it.path);
  const testKeys = unique(leaks.filter(isTestKey).map(({ path }) => path));
  const notes = [
    `Searched ${count(tree.read, "text file")} and ${count(past?.read ?? 0, "commit")}.`,
  ];
  if (testKeys.length > 0) {
    notes.push(
      `The private keys in ${listSome(testKeys, 3)} were taken for test material. Name them in Paths to report them.`,
    );
  }
  const gaps = [...tree.gaps, ...(past?.gaps ?? [])];
  if (history !== "full") gaps.push(historyGap(history, "Secrets in earlier commits"));
  return ran(leaks.filter((leak) => !isTestKey(leak)).map(observe), { gaps, notes });
};

function commitLimit({ name, threshold }: Rule): number {
  if (threshold === undefined) return DEFAULT_COMMITS;
  const most = /^(\d{1,9})(?: commits?)?$/i.exec(threshold.replaceAll(",", ""))?.[1];
  if (most) return Number(most);
  throw new InputError(
    `Rule "${name}" has a Threshold, "${threshold}", that is no number of commits.`,
    "Write it like 5000 commits.",
  );
}

function observe(leak: Leak | PastLeak): Observation {
  const { type, path, digest } = leak;
  const shared = {
    // Enough of the digest to tell a new secret from an allowed one.
    subject: `${type} ${digest.slice(0, 6)}`,
    kind: SECRET_KIND,
    severity: "critical",
    path,
    evidence: `It matches secretlint's rule ${type}. The value is not shown.`,
  } as const;
  const what = `A credential (${type.split("/")[0]})`;
  if ("commit" in leak) {
    return {
      ...shared,
      message: `${what} is gone from this file but still in git history, where commit ${shortHash(leak.commit)} added it.`,
      remedy: "Revoke it, then allow this finding. Every clone still holds the value.",
    };
  }
  return {
    ...shared,
    line: leak.line,
    message: `${what} is written in this file.`,
    remedy: "Revoke it, and read its replacement from the environment or a secret store.",
  };
}
