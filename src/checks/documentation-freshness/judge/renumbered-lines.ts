import { memoize, unique } from "../../../domain/collections.js";
import { readableText } from "../../../domain/text.js";
import { remembered } from "../../../repo/history/cache.js";
import type { Change } from "../../../repo/history/log.js";
import { askOf, versionName, versionsOf } from "../../../repo/history/versions.js";
import type { Evidence } from "../claim-kind.js";
import type { Claim } from "../claim.js";

const NUMBER = /\d+(?:\.(?:\d+|x))+(?:[.-]?[a-z]+\.?\d+)?/g;
const MOST_VERSIONS = 24;
/** An example is raised too, now and then. */
const LEAST_RAISES = 3;

/** Those whose line has stood with several other versions in their place. Its writers raise it with each release, so an old one is an oversight. */
export async function renumbered<C extends Claim>(
  claims: readonly C[],
  { tree, past }: Evidence,
): Promise<Set<C>> {
  if (claims.length === 0) return new Set();
  const kept = await past.ask("How versions are kept up", async () => {
    const histories = await versionsOf(past, unique(claims.map(({ document }) => document.path)));
    const asked = claims.flatMap((claim) => {
      const versions =
        histories.get(claim.document.path)?.filter(({ commit }) => commit.isMainline) ?? [];
      const page = tree.read(claim.document.path, []) ?? "";
      const line = page.split("\n")[claim.line - 1]?.trim() ?? "";
      // In a list of releases, each line is like the others.
      if (!versions[0] || likeLines(page, line).some((other) => other !== line)) return [];
      return { claim, versions, line, id: `${versionName(versions[0])}\0${claim.text}\0${line}` };
    });
    const answers = await remembered(
      past,
      { name: "renumbered" },
      unique(asked.map(({ id }) => id)),
      async (ids) => {
        const earlier = memoize<string, Set<string>>(() => new Set());
        const probes = asked
          .filter(({ id }) => ids.includes(id))
          .flatMap(({ id, claim, versions, line }) => {
            const holds = (old = ""): boolean => {
              for (const other of likeLines(old, line))
                if (!other.includes(claim.text)) earlier(id).add(String(other.match(NUMBER)));
              return true;
            };
            return spread(versions).map((version) => ({
              version,
              question: { versions: [], holds },
            }));
          });
        await askOf(past, probes, readableText);
        return ids.map((id) => [id, earlier(id).size >= LEAST_RAISES] as const);
      },
    );
    return asked.flatMap(({ id, claim }) => (answers.get(id) ? claim : []));
  });
  return new Set(kept);
}

/** The lines that differ from `line` in their version numbers and punctuation alone. */
function likeLines(text: string, line: string): string[] {
  const wordsOf = (one: string): string => one.replace(NUMBER, "0").replace(/\W+|v(?=0)/g, "");
  const words = wordsOf(line);
  // Most lines are ruled out by the longest word.
  const [clue = ""] = (line.replace(NUMBER, " ").match(/[A-Za-z]{3,}/g) ?? []).sort(
    (a, b) => b.length - a.length,
  );
  return text
    .split("\n")
    .filter((other) => other.includes(clue) && /\d/.test(other) && wordsOf(other) === words)
    .map((other) => other.trim());
}

/** Some of them, more thinly with age. */
function spread(versions: readonly Change[]): Change[] {
  const at = (step: number): number =>
    Math.floor((step / (MOST_VERSIONS - 1)) ** 2 * (versions.length - 1));
  return versions.length <= MOST_VERSIONS
    ? [...versions]
    : unique(Array.from({ length: MOST_VERSIONS }, (_, step) => versions[at(step)] as Change));
}
