import { readTags } from "../../../repo/history/tags.js";
import type { Candidate } from "../candidate.js";
import type { Evidence } from "../claim-kind.js";

/** A manifest may run ahead of the releases. The version that it left is then still the one to install. */
export async function weighLastRelease(
  candidates: readonly Candidate[],
  { past }: Evidence,
): Promise<readonly Candidate[]> {
  const isOwnVersion = ({ doubt, kind, subject }: Candidate): boolean =>
    doubt === undefined && kind === "stale-version" && subject.startsWith("version ");
  if (!candidates.some(isOwnVersion)) return candidates;
  const [log, tags = []] = await Promise.all([past.log(), past.ask("Tags", () => readTags(past))]);
  // Each package's tags have a prefix of their own, and its highest comes last.
  const latest = new Map(
    tags.flatMap(({ name, date }) => {
      const [, prefix, version] = /^(.*?)v?(\d+(?:\.\d+)+)$/.exec(name) ?? [];
      return version ? [[prefix, { version, time: date.getTime() }]] : [];
    }),
  );
  const weighed = candidates.map((one) => {
    const left = isOwnVersion(one) && log?.commit(one.commit ?? "")?.landed.date.getTime();
    const isLatest =
      left &&
      [...latest.values()].some(({ version, time }) => version === one.claim.name && time > left);
    return isLatest
      ? { ...one, doubt: "it was tagged since, and is still the latest release" }
      : one;
  });
  // A manifest and a tag may both show that one number is old.
  const placeOf = ({ claim }: Candidate): string => `${claim.document.path}:${claim.line}`;
  const proved = new Set(weighed.filter(isOwnVersion).map(placeOf));
  return weighed.filter((one) => !(one.subject.startsWith("release ") && proved.has(placeOf(one))));
}
