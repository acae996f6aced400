import { readRemote } from "../../../repo/head.js";
import { lastLeft } from "../../../repo/history/literals.js";
import { inCommit, showCommand } from "../candidate.js";
import type { ClaimKind } from "../claim-kind.js";
import { decoded } from "../judge/addresses.js";

export interface Facts {
  /** `owner/name`, in lower case. */
  repository: string;
}

const BY_NAME = /^https:\/\/github\.com\/([^/]+\/[^/]+)\/workflows\/([^/]+)\/badge\.svg/;
const WORKFLOWS = ".github/workflows";

function spellings(name: string): string[] {
  return ["", '"', "'"].map((quote) => `name: ${quote}${name}${quote}`);
}

/** A badge that names its workflow by title has a workflow of that title. One that names the file is a link. */
export const badge: ClaimKind<Facts> = {
  isLink: true,
  read: {
    link(address) {
      const [, repository, name] = BY_NAME.exec(address) ?? [];
      return repository && name
        ? [
            {
              text: address,
              name: decoded(name.replaceAll("+", " ")),
              repository: repository.toLowerCase(),
            },
          ]
        : [];
    },
  },
  async judge(claims, { tree, past }) {
    const own = (await readRemote(tree.repo))?.repository.toLowerCase();
    const titleOf = (path: string): string | undefined =>
      /^name: *["']?(.*?)["']? *(#.*)?$/m.exec(tree.read(path, past.gaps) ?? "")?.[1];
    const titles = new Set(tree.filesIn(WORKFLOWS).map((path) => titleOf(path)?.toLowerCase()));
    const unknown = claims.filter(
      ({ name, repository }) => repository === own && !titles.has(name.toLowerCase()),
    );
    const search = {
      name: "workflows",
      covers: (path: string) => path.startsWith(`${WORKFLOWS}/`),
    };
    const found = await past.ask("Renamed workflows", () =>
      lastLeft(
        past,
        unknown.flatMap(({ name }) => spellings(name)),
        search,
      ),
    );
    return unknown.flatMap((claim) => {
      const loss = found?.losses.find(({ value }) => spellings(claim.name).includes(value));
      if (!loss) return [];
      const { path, commit } = loss;
      const address = claim.text.replace(/workflows\/[^/]+/, () =>
        path.replace(".github", "actions"),
      );
      const replacement = tree.has(path) ? address : undefined;
      return {
        claim,
        kind: "broken-link",
        subject: `workflow ${claim.name}`,
        message: `The badge's workflow "${claim.name}" was ${replacement ? "renamed" : "removed"} ${inCommit(commit)}.`,
        remedy: replacement
          ? `Change it to \`${replacement}\`.`
          : "Show the badge of a workflow that exists, or remove it.",
        evidence: `No file in ${WORKFLOWS} has that name. ${path} had it: see ${showCommand(commit)}.`,
        commit,
        isOwnName: true,
        replacement,
      };
    });
  },
};
