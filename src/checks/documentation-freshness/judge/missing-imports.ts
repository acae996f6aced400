import { type Candidate, inCommit, showCommand } from "../candidate.js";
import type { Claim } from "../claim.js";
import type { Tree } from "../tree.js";
import { isGivenAsExample, isNegated } from "./wording.js";

/** `App` is the namespace of every PHP application, the reader's too. */
const PLACEHOLDER = /^App\\|\b(?:[Mm]y|[Yy]our|[Ff]oo|[Ee]xample|[Ss]ome|[Xx]xx)(?![a-z])/;

/** A guide to extending the project has its reader write the class or the file that it then imports. */
export function isMadeOnPage({ document }: Claim, name: string, tree: Tree): boolean {
  const made = String.raw`\b(class|interface|enum|record|object|def|defmodule|namespace|func|type|package) ([\w.]+\.)?${name}\b|\b${name}\.(py|java|kt|php)\b`;
  return new RegExp(made).test(tree.read(document.path, []) ?? "");
}

/** A name of the project's that leads to nothing. `loss` is the file that it led to, if any, and `now` its one repair. */
export function missingImport(
  claim: Claim,
  loss: { path: string; commit: string } | undefined,
  now?: string,
  name = claim.text,
): Candidate {
  const account = loss
    ? {
        message: `\`${name}\` cannot be imported: it left ${loss.path} ${inCommit(loss.commit)}.`,
        evidence: `Nothing in the repository has that name now. See ${showCommand(loss.commit)}.`,
        commit: loss.commit,
      }
    : {
        message: `The project has nothing called \`${name}\`.`,
        evidence: "It is under the project's own name, and no code declares it or uses it.",
        doubt:
          PLACEHOLDER.test(name) || (!now && (isGivenAsExample(claim) || isNegated(claim)))
            ? "it is given as an example, or ruled out"
            : undefined,
      };
  return {
    claim,
    kind: "stale-identifier",
    subject: `module ${name}`,
    remedy: now ? `Change it to \`${now}\`.` : "Name what is meant now, or remove the mention.",
    isOwnName: true,
    ...(now && { replacement: now, successors: [now] }),
    ...account,
  };
}
