import { readFileSync } from "node:fs";
import { copyAt, findClone, findingsIn } from "../documentation.mjs";
import { run } from "../measure.mjs";

const { repositories } = JSON.parse(
  readFileSync(new URL("../documentation-labels.json", import.meta.url), "utf8"),
);

function placesFound(root, commit) {
  const isThere = run("git", ["rev-parse", "HEAD"], { cwd: root }).stdout.trim() === commit;
  return findingsIn(isThere ? root : copyAt(root, commit)).map(
    ({ path, line }) => `${path}:${line}`,
  );
}

/** A finding that has no label counts as wrong. */
export default function* documentationPrecision({ repos }) {
  for (const set of ["tuning", "held-out"]) {
    const name = `documentation, % of findings right in the ${set} repositories`;
    const clones = repositories
      .filter((labels) => labels.set === set)
      .map((labels) => ({ ...labels, ...findClone(repos, labels.repository) }));
    const absent = clones.find(({ skipped }) => skipped);
    if (absent) {
      yield { name, skipped: absent.skipped };
      continue;
    }
    const runs = clones.map((clone) => ({
      ...clone,
      found: placesFound(clone.root, clone.commit),
    }));
    const verdicts = runs.flatMap(({ found, right }) =>
      found.map((place) => right.includes(place)),
    );
    const right = verdicts.filter(Boolean).length;
    const detail = `${right} of ${verdicts.length}`;
    yield { name, value: (100 * right) / verdicts.length, atLeast: 90, detail };

    const known = runs.flatMap(({ found, knownBeforehand = [] }) =>
      knownBeforehand.map((place) => found.includes(place)),
    );
    if (known.length > 0) {
      const value = known.filter(Boolean).length;
      yield {
        name: `documentation, found of ${known.length} known stale references`,
        value,
        atLeast: 8,
      };
    }
  }
}
