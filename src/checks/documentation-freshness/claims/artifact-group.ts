import type { ClaimKind } from "../claim-kind.js";
import { isProse } from "../documents.js";
import { projectOf } from "../judge/project.js";
import { tellsOfChange } from "../read/samples.js";

export interface Facts {
  artifact: string;
}

const COORDINATES =
  /(?:<groupId>|["'])(\w+(?:\.[\w-]+){2,})(?::|<\/groupId>\s*<artifactId>)([\w.-]+)/dg;

/** A sample for Maven or Gradle gives one of the project's artifacts under its group. */
export const artifactGroup: ClaimKind<Facts> = {
  read: {
    code(text, _, { format }) {
      const found = isProse(format) ? [...text.matchAll(COORDINATES)] : [];
      if (found.length === 0 || tellsOfChange(text)) return [];
      return found.map(({ 1: name = "", 2: artifact = "", indices }) => ({
        text: name,
        name,
        artifact,
        offset: indices?.[1]?.[0],
      }));
    },
  },
  judge(claims, evidence) {
    const { manifests, packages } = projectOf(evidence);
    const groups = [...manifests].flatMap(([path, { group }]) => (group ? { path, group } : []));
    // Only a slip in the last step: the last release may still be under a group that the project has left.
    const isSlip = (name: string, group: string): boolean =>
      name.split(".").length === group.split(".").length &&
      (name.startsWith(group) || group.startsWith(name));
    const wrong = claims.flatMap((claim) => {
      const { name, artifact } = claim;
      if (!packages.has(artifact) || groups.some(({ group }) => group === name)) return [];
      const own = groups.find(({ group }) => isSlip(name, group));
      return own ? { claim, ...own } : [];
    });
    return Promise.resolve(
      wrong.map(({ claim, path, group }) => ({
        claim,
        kind: "stale-dependency",
        subject: `group ${claim.name}`,
        message: `\`${claim.artifact}\` is published under \`${group}\`, not \`${claim.name}\`.`,
        remedy: `Change it to \`${group}\`.`,
        evidence: `${path} gives the group.`,
        replacement: group,
      })),
    );
  },
};
