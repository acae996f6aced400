import { readRemote } from "../../../repo/head.js";
import { inCommit, showCommand } from "../candidate.js";
import type { ClaimKind } from "../claim-kind.js";

/** The services that build a repository only while it has their settings. */
const SERVICES = [
  {
    name: "Travis CI",
    image:
      /^https?:\/\/(?:(?:\w+\.)?travis-ci\.(?:org|com)\/(?=.*\.(?:svg|png))|img\.shields\.io\/travis\/(?:com\/)?)([\w.-]+\/[\w.-]+)/,
    files: [".travis.yml"],
  },
  {
    name: "CircleCI",
    image:
      /^https?:\/\/(?:(?:dl\.)?circleci\.com\/(?:status-badge\/img\/)?gh\/(?=.*\.(?:svg|png))|img\.shields\.io\/circleci\/(?:build|project)\/(?:gh|github)\/)([\w.-]+\/[\w.-]+)/,
    files: [".circleci/config.yml", "circle.yml"],
  },
];

/** The badge of a service that builds this repository has that service's settings behind it. */
export const serviceBadge: ClaimKind<{ repository: string }> = {
  isLink: true,
  read: {
    link: (address) =>
      SERVICES.flatMap(({ name, image }) => {
        const repository = image
          .exec(address)?.[1]
          ?.replace(/\.(svg|png)$/, "")
          .toLowerCase();
        return repository ? { text: address, name, repository } : [];
      }),
  },
  async judge(claims, { tree, past }) {
    const own = (await readRemote(tree.repo))?.repository.toLowerCase();
    const removals = await past.removals();
    return claims.flatMap((claim) => {
      const files = SERVICES.find(({ name }) => name === claim.name)?.files ?? [];
      const path = files.find((file) => removals.files.has(file));
      const commit = path && removals.files.get(path);
      if (!commit || claim.repository !== own || files.some((file) => tree.has(file))) return [];
      return {
        claim,
        kind: "broken-link",
        subject: `badge ${claim.name}`,
        message: `The badge shows builds on ${claim.name}, whose \`${path}\` was removed ${inCommit(commit)}.`,
        remedy: "Show the badge of the service that builds the project now, or remove it.",
        evidence: `${path} is not in the repository. See ${showCommand(commit)}.`,
        commit,
        isOwnName: true,
      };
    });
  },
};
