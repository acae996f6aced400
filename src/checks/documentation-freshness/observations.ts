import { groupBy, once, unique } from "../../domain/collections.js";
import type { Observation } from "../../domain/finding.js";
import type { Doubt } from "../../domain/outcome.js";
import { nameOf } from "../../domain/paths.js";
import { listSome } from "../../domain/text.js";
import type { Repo } from "../../repo/repo.js";
import { type Candidate, inCommit } from "./candidate.js";
import { repoint } from "./repoint.js";

/** The mentions of one thing in one file. */
type Mentions = [Candidate, ...Candidate[]];

function byPlace({ claim: a }: Candidate, { claim: b }: Candidate): number {
  if (a.document.path === b.document.path) return a.line - b.line;
  return a.document.path < b.document.path ? -1 : 1;
}

function byThing(candidates: readonly Candidate[]): Mentions[] {
  const key = ({ claim, subject }: Candidate): string => `${claim.document.path}\0${subject}`;
  return [...groupBy(candidates.toSorted(byPlace), key).values()] as Mentions[];
}

/** Two kinds may prove one identifier stale. The one that has a repair stands for both. */
function withoutRepeats(candidates: readonly Candidate[]): Candidate[] {
  const key = ({ claim, subject }: Candidate): string =>
    `${claim.document.path}:${claim.line} ${subject}`;
  const repaired = new Set(candidates.filter(({ replacement }) => replacement).map(key));
  return candidates.filter(
    (one) => one.kind !== "stale-identifier" || one.replacement || !repaired.has(key(one)),
  );
}

/** One observation for each missing thing in each file, at its first mention. */
export function observationsOf(
  candidates: readonly Candidate[],
  repo: Repo,
  harnessPath: string | undefined,
): Observation[] {
  const proven = byThing(withoutRepeats(candidates.filter(({ doubt }) => doubt === undefined)));
  const causes = sharedCauses(proven.map(([first]) => first));
  return [...groupBy(proven, ([{ claim }]) => claim.document.path)].flatMap(([path, things]) => {
    const lines = once(() => repo.text(path)?.split("\n") ?? []);
    const isHarness =
      nameOf(path) === "HARNESS.md" || (harnessPath && repo.realPath(harnessPath)) === path;
    const fixes = repoint(isHarness ? [] : things, path, lines);
    return things.map((mentions) => {
      const [first] = mentions;
      const { kind, subject, message, remedy, claim } = first;
      const others = unique(mentions.map((one) => String(one.claim.line))).slice(1);
      const also = `Also on ${others.length === 1 ? "line" : "lines"} ${listSome(others)}.`;
      const evidence = others.length > 0 ? `${first.evidence} ${also}` : first.evidence;
      const [fix, cause] = [fixes.get(mentions), causes.get(first)];
      const place = { path, line: claim.line, quote: claim.text };
      return {
        kind,
        subject,
        ...place,
        message,
        remedy,
        evidence,
        ...(cause && { cause }),
        ...(fix && { fix }),
      };
    });
  });
}

/** The cause of each finding that shares its commit, or its missing thing, with another. */
function sharedCauses(findings: readonly Candidate[]): Map<Candidate, string> {
  const causes = new Map<Candidate, string>();
  for (const group of groupBy(findings, ({ commit, subject }) => commit ?? subject).values()) {
    const [{ commit, subject }] = group as Mentions;
    if (group.length < 2) continue;
    const phrases = unique(group.map(({ cause, message }) => cause ?? message.replace(/\.$/, "")));
    const [phrase = ""] = phrases;
    const cause = !commit
      ? `${subject.replace(/^\w+ /, "")} does not exist`
      : phrases.length === 1
        ? phrase
        : `a change ${inCommit(commit)}`;
    for (const one of group) causes.set(one, cause);
  }
  return causes;
}

/** What lacks evidence. Those with one reason and one document, folder or missing thing are one entry. */
export function doubtsOf(candidates: readonly Candidate[]): Doubt[] {
  const things = byThing(candidates)
    .filter((mentions) => mentions.every(({ doubt }) => doubt !== undefined))
    .map(([first]) => first);
  const entries = groupBy(
    things,
    ({ doubtGroup, subject, doubt }) => `${doubtGroup ?? subject}\0${doubt}`,
  );
  return [...entries.values()].map((group) => {
    const [{ claim, message, doubt = "" }] = group as Mentions;
    const documents = unique(group.map((one) => one.claim.document.path)).length;
    const more = ` And ${group.length - 1} more${documents > 1 ? `, in ${documents} documents` : " in this document"}.`;
    return {
      path: claim.document.path,
      line: claim.line,
      message: group.length > 1 ? message + more : message,
      why: `${doubt.charAt(0).toUpperCase()}${doubt.slice(1)}.`,
      ...(group.length > 1 && { count: group.length }),
      covers: group.map((one) => ({ path: one.claim.document.path, subject: one.subject })),
    };
  });
}
