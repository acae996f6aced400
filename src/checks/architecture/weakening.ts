import { unique } from "../../domain/collections.js";
import { InputError } from "../../domain/errors.js";
import type { Observation } from "../../domain/finding.js";
import { parsedLanguageOf } from "../../graph/languages.js";
import { filesAt, textsAt } from "../../repo/history/contents.js";
import { lacking } from "../../repo/history/versions.js";
import type { Repo } from "../../repo/repo.js";
import { type Baseline, COUNTS, growth, parseBaseline, readBaseline } from "./baseline.js";
import { type Contract, parseContract, readContract } from "./contract.js";
import { BASELINE_FILE, CONTRACT_FILE } from "./files.js";
import { looserContract } from "./looser-contract.js";

/** Each way in which the contract or the baseline admits more than at `ref`. Undefined when `ref` has no contract. */
export async function weakenings(repo: Repo, ref: string): Promise<Observation[] | undefined> {
  const commit = await commitAt(repo, ref);
  const [contractText, baselineText] = await Promise.all([
    textAt(repo, commit, CONTRACT_FILE),
    textAt(repo, commit, BASELINE_FILE),
  ]);
  if (contractText === undefined) return undefined;
  const before = parseContract(contractText, `${ref}:${CONTRACT_FILE}`);
  const admitted =
    baselineText === undefined ? undefined : parseBaseline(baselineText, `${ref}:${BASELINE_FILE}`);
  const changes = [
    ...contractChanges(before, readContract(repo), await repo.files()),
    ...baselineChanges(admitted, readBaseline(repo)).map((message) => ({
      path: BASELINE_FILE,
      message,
    })),
  ];
  return changes.map((change) => ({
    ...change,
    kind: "weakened",
    severity: "error",
    subject: `weakened: ${change.message}`,
    message: `Weaker than at ${ref}. ${change.message}.`,
    remedy: "Undo the change, or have whoever owns the architecture accept it in review.",
  }));
}

function contractChanges(
  before: Contract,
  after: Contract | undefined,
  paths: readonly string[],
): { path: string; line?: number; message: string }[] {
  if (!after) return [{ path: CONTRACT_FILE, message: "The contract was deleted" }];
  // A glob that gives way to a list of today's files lets tomorrow's go free, so imagine one beside each.
  const sources = paths.filter(parsedLanguageOf);
  const imagined = unique(sources.map((path) => path.replace(/[^/]*(?=\.\w+$)/, "<new file>")));
  return looserContract(before, after, [...sources, ...imagined]).map(({ place, message }) => ({
    path: CONTRACT_FILE,
    line: after.file.lineOf(place),
    message,
  }));
}

function baselineChanges(before: Baseline | undefined, after: Baseline | undefined): string[] {
  if (!after)
    return before
      ? [`The baseline was deleted, and with it the limits on ${COUNTS.join(", ")}`]
      : [];
  // With no baseline, no violation was admitted and no count was limited.
  return growth(before ?? { ...after, violations: [] }, after).map(
    (change) => `The baseline grew. ${change}`,
  );
}

async function commitAt(repo: Repo, ref: string): Promise<string> {
  const ask = ["rev-parse", "--verify", "--quiet", "--end-of-options", `${ref}^{commit}`];
  const commit = repo.isGit ? (await repo.git(ask, { ok: [0, 1, 128] })).trim() : "";
  if (commit) return commit;
  throw new InputError(
    `--against: "${ref}" is no commit in this repository.`,
    "Name a branch, tag or commit that has been fetched. On actions/checkout, set `fetch-depth: 0`.",
  );
}

async function textAt(repo: Repo, commit: string, path: string): Promise<string | undefined> {
  const [file] = await filesAt({ repo }, commit, path);
  if (!file) return undefined;
  const text = (await textsAt({ repo }, [file.id])).get(file.id);
  if (text === undefined) throw lacking(`${commit}:${path}`);
  return text;
}
