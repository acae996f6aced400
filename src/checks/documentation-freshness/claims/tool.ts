import { isRootReadme } from "../../../repo/document-kinds.js";
import { inCommit, showCommand } from "../candidate.js";
import type { ClaimKind, Evidence } from "../claim-kind.js";
import type { Claim, Mention } from "../claim.js";
import { isForContributors, isProse } from "../documents.js";
import { projectOf } from "../judge/project.js";
import { doubtFromWording, isGivenAsExample, isNegated } from "../judge/wording.js";

/** For each tool: the file that sets it up in a repository, and the subcommands that work on the repository itself. */
const TOOLS: ReadonlyMap<string, readonly [files: string[], verbs: RegExp]> = new Map([
  ["grunt", [["Gruntfile.js", "Gruntfile.coffee"], /^/]],
  ["gulp", [["gulpfile.js", "gulpfile.mjs", "gulpfile.ts", "gulpfile.babel.js"], /^/]],
  ["tox", [["tox.ini", "tox.toml"], /^/]],
  ["nox", [["noxfile.py"], /^/]],
  ["lerna", [["lerna.json"], /^/]],
  ["pre-commit", [[".pre-commit-config.yaml"], /^(install|run)$/]],
  ["pipenv", [["Pipfile"], /^(install|sync|run|shell)$/]],
  ["poetry", [["poetry.lock"], /^(install|sync|run|shell)$/]],
  ["pdm", [["pdm.lock"], /^(install|sync|run)$/]],
  ["yarn", [["yarn.lock"], /^(install|run|build|test|dev|start|lint|)$/]],
  ["pnpm", [["pnpm-lock.yaml"], /^(i|install|run|build|test|dev|start|lint)$/]],
]);
const LOCK_FILES = ["package-lock.json", "pnpm-lock.yaml", "yarn.lock", "bun.lock", "bun.lockb"];
const WORK_HERE = /\b(contribut\w+|develop(ment|ing)|from source|running (the )?tests)\b/i;

/** The repository is set up for a tool that its contributors are told to run. */
export const tool: ClaimKind = {
  read: {
    command: toolOf,
    span: (text) => (text.includes(" ") ? toolOf(text.split(" ", 2)) : []),
  },
  async judge(claims, evidence) {
    const { files } = await evidence.past.removals();
    const dropped = new Map(
      [...TOOLS].flatMap(([name, [own]]) => {
        const path = own.find((file) => files.has(file));
        return path && !isStillUsed(name, own, evidence) ? [[name, path]] : [];
      }),
    );
    return claims.flatMap((claim) => {
      const path = dropped.get(claim.name);
      const commit = path && files.get(path);
      if (!commit || !isAboutWorkHere(claim)) return [];
      return {
        claim,
        kind: "stale-command",
        subject: `tool ${claim.name}`,
        message: `The repository is not set up for \`${claim.name}\`: ${path} was removed ${inCommit(commit)}.`,
        remedy: `Give the command that took its place: \`${showCommand(commit)}\` shows the change.`,
        evidence: `${path} is not in the repository, and no manifest or workflow names ${claim.name}.`,
        commit,
        mustPredate: true,
        doubt:
          doubtFromWording(claim) ??
          (isNegated(claim) || isGivenAsExample(claim) ? "it is not given as a step" : undefined),
      };
    });
  },
};

function toolOf([name = "", verb = ""]: readonly string[]): Mention[] {
  return TOOLS.get(name)?.[1].test(verb) ? [{ text: `${name} ${verb}`.trim(), name }] : [];
}

function isAboutWorkHere({ document, folder = ".", setting }: Claim): boolean {
  if (!isProse(document.format) || folder !== ".") return false;
  const isFront = isRootReadme(document.path);
  return isForContributors(document) || (isFront && WORK_HERE.test(setting().headings.join()));
}

/** Its settings may have moved into a manifest, and a library may keep no lock file. */
function isStillUsed(name: string, files: readonly string[], evidence: Evidence): boolean {
  const { tree } = evidence;
  if (files.some((file) => tree.endingIn(file).some((path) => !tree.isForeign(path)))) return true;
  if (LOCK_FILES.includes(files[0] ?? "") && !LOCK_FILES.some((file) => tree.has(file)))
    return true;
  const word = new RegExp(`\\b${name}(?![a-z])`, "i");
  return [
    ...projectOf(evidence).manifests.keys(),
    ...tree.filesIn(".github/workflows"),
    ...tree.filesIn("").filter((file) => file === "setup.cfg"),
  ].some((file) => word.test(tree.read(file, []) ?? ""));
}
