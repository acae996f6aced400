import { posix } from "node:path";
import { groupBy, once, unique } from "../../domain/collections.js";
import type { Observation } from "../../domain/finding.js";
import { listSome } from "../../domain/text.js";
import type { Repo } from "../../repo/repo.js";
import { repoint } from "./repoint.js";
import type { Candidate } from "./candidate.js";

const MOST_LEADS = 100;

function byPlace({ reference: a }: Candidate, { reference: b }: Candidate): number {
  if (a.document.path === b.document.path) return a.line - b.line;
  return a.document.path < b.document.path ? -1 : 1;
}

/** One observation for each missing thing in each file, at its first mention. */
export function observationsOf(
  suspects: readonly Candidate[],
  repo: Repo,
  harnessPath: string | undefined,
): Observation[] {
  const proven = suspects.filter(({ doubt }) => doubt === undefined).sort(byPlace);
  return [...groupBy(proven, ({ reference }) => reference.document.path)].flatMap(
    ([path, inFile]) => {
      const lines = once(() => repo.text(path)?.split("\n") ?? []);
      const isHarness =
        posix.basename(path) === "HARNESS.md" ||
        (harnessPath && repo.realPath(harnessPath)) === path;
      const groups = [...groupBy(inFile, ({ subject }) => subject).values()];
      const fixes = repoint(isHarness ? [] : groups, path, lines);
      return groups.flatMap((group) => {
        const [first] = group;
        if (!first) return [];
        const { kind, subject, message, remedy, reference } = first;
        const others = unique(group.map((one) => String(one.reference.line))).slice(1);
        const also = `Also on ${others.length === 1 ? "line" : "lines"} ${listSome(others)}.`;
        const evidence = others.length > 0 ? `${first.evidence} ${also}` : first.evidence;
        const fix = fixes.get(group);
        const place = { path, line: reference.line, quote: reference.text };
        return { kind, subject, ...place, message, remedy, evidence, ...(fix && { fix }) };
      });
    },
  );
}

/** What is too doubtful to report, for the agent to weigh. */
export function leadsOf(suspects: readonly Candidate[]): string[] {
  const key = ({ reference, subject }: Candidate): string =>
    `${reference.document.path} ${subject}`;
  return [...groupBy(suspects.toSorted(byPlace), key).values()]
    .filter((group) => group.every(({ doubt }) => doubt !== undefined))
    .flatMap((group) => group.slice(0, 1))
    .slice(0, MOST_LEADS)
    .map(({ reference: { document, line, text }, message, doubt }) => {
      return `${document.path}:${line} names "${text}". ${message} But ${doubt}.`;
    });
}
