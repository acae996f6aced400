import { posix } from "node:path";
import { groupBy, once, unique } from "../../domain/collections.js";
import type { Observation } from "../../domain/finding.js";
import { listSome } from "../../domain/text.js";
import type { Repo } from "../../repo/repo.js";
import { repoint } from "./repoint.js";
import type { Candidate } from "./candidate.js";

const MOST_LEADS = 100;

function byPlace({ claim: a }: Candidate, { claim: b }: Candidate): number {
  if (a.document.path === b.document.path) return a.line - b.line;
  return a.document.path < b.document.path ? -1 : 1;
}

/** One observation for each missing thing in each file, at its first mention. */
export function observationsOf(
  candidates: readonly Candidate[],
  repo: Repo,
  harnessPath: string | undefined,
): Observation[] {
  const proven = candidates.filter(({ doubt }) => doubt === undefined).sort(byPlace);
  return [...groupBy(proven, ({ claim }) => claim.document.path)].flatMap(([path, inFile]) => {
    const lines = once(() => repo.text(path)?.split("\n") ?? []);
    const isHarness =
      posix.basename(path) === "HARNESS.md" || (harnessPath && repo.realPath(harnessPath)) === path;
    const groups = [...groupBy(inFile, ({ subject }) => subject).values()];
    const fixes = repoint(isHarness ? [] : groups, path, lines);
    return groups.flatMap((group) => {
      const [first] = group;
      if (!first) return [];
      const { kind, subject, message, remedy, claim } = first;
      const others = unique(group.map((one) => String(one.claim.line))).slice(1);
      const also = `Also on ${others.length === 1 ? "line" : "lines"} ${listSome(others)}.`;
      const evidence = others.length > 0 ? `${first.evidence} ${also}` : first.evidence;
      const fix = fixes.get(group);
      const place = { path, line: claim.line, quote: claim.text };
      return { kind, subject, ...place, message, remedy, evidence, ...(fix && { fix }) };
    });
  });
}

/** What is too doubtful to report, for the agent to weigh. */
export function leadsOf(candidates: readonly Candidate[]): string[] {
  const key = ({ claim, subject }: Candidate): string => `${claim.document.path} ${subject}`;
  return [...groupBy(candidates.toSorted(byPlace), key).values()]
    .filter((group) => group.every(({ doubt }) => doubt !== undefined))
    .flatMap((group) => group.slice(0, 1))
    .slice(0, MOST_LEADS)
    .map(({ claim: { document, line, text }, message, doubt }) => {
      return `${document.path}:${line} names "${text}". ${message} But ${doubt}.`;
    });
}
