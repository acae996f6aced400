import { READINESS_IDS, type ReadinessId } from "../../../src/domain/score.js";
import { openRepo } from "../../../src/repo/repo.js";
import { scoreReadiness } from "../../../src/score/readiness/readiness.js";
import { type Files, plainFolder } from "../../support/repo.js";

export async function readinessOf(
  repo: { root: string },
  ids: readonly ReadinessId[] = READINESS_IDS,
) {
  return (await scoreReadiness(await openRepo(repo.root), ids)).readiness;
}

export async function assess(id: ReadinessId, files: Files) {
  const { assessed } = await scoreReadiness(await openRepo(plainFolder(files).root), [id]);
  return assessed[0]!;
}

/** A file at each of these paths. */
export function filesAt(paths: string) {
  return Object.fromEntries(
    paths
      .split(" ")
      .filter(Boolean)
      .map((path) => [path, "x\n"]),
  );
}

export function skill(name: string, body = "Do the thing.\n") {
  return `---\nname: ${name}\ndescription: Does the thing.\n---\n${body}`;
}
