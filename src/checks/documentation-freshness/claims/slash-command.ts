import { posix } from "node:path";
import { inCommit, showCommand } from "../candidate.js";
import type { ClaimKind } from "../claim-kind.js";
import type { Claim, Mention } from "../claim.js";
import { isProse } from "../documents.js";
import { mayDefine } from "../definitions.js";
import { absentFromProduct } from "../judge/living-names.js";
import { projectOf } from "../judge/project.js";
import { locate } from "../read/words.js";

const COMMAND = /^(\/[a-z][\w-]*(?::[\w-]+)*)(?: |$)/;
const IN_BLOCK = /^[> ]*(\/[a-z][\w-]*(?::[\w-]+)*)(?= |$)/dgm;
const DEFINES = /(^|\/)(commands|prompts|skills)\//;
/** Coding agents have these themselves. */
const BUILT_IN =
  /^(init|help|review|compact|clear|config|status|resume|plan|memory|model|agents|context|doctor|export|hooks|security-review)$/;

/** A coding agent's slash command is defined by a file in the repository. */
export const slashCommand: ClaimKind = {
  read: {
    span: (text, { format }) =>
      isProse(format) && text[0] === "/"
        ? [COMMAND.exec(text)?.[1] ?? []].flat().map(mentionOf)
        : [],
    code: (text, _, { format }) => (isProse(format) ? locate(text, IN_BLOCK, mentionOf) : []),
  },
  async judge(claims, evidence) {
    const { tree, past } = evidence;
    const removals = await past.removals();
    const lost = claims.flatMap((claim) => {
      const { name } = claim;
      const forms = [`${name}.md`, `${name}.prompt.md`, `${name}.toml`, `${name}/SKILL.md`];
      const path = forms
        .flatMap(removals.endingIn)
        .find(
          (one) =>
            DEFINES.test(one) &&
            mayDefine(one) &&
            !/(^|\/)(docs?|website)\/|\/skills\/.*\/(?!SKILL)[^/]+$/.test(one),
        );
      const commit = path && removals.files.get(path);
      // A command may be installed from a template, under a prefix of the installer's choosing.
      const last = name.replace(/^[^-.]+[-.]/, "");
      const isDefined = forms.some((form) =>
        tree.endingIn(form).some((one) => !/(^|\/)docs?\//.test(one)),
      );
      const mayBeInstalled =
        last !== name && tree.endingIn(`${last}.md`).some((one) => /templates?\//.test(one));
      return path && commit && !isDefined && !mayBeInstalled ? { claim, path, commit } : [];
    });
    const absent = await absentFromProduct(
      lost.map(({ claim }) => claim.name),
      tree,
      past,
      "slash-commands",
    );
    // A file that git now ignores is written by a build or an installer.
    const ignored = await tree.repo.ignored(
      lost.map(({ path }) => path),
      "project",
    );
    const ownNames = lost.length > 0 ? [...projectOf(evidence).programs] : [];
    return lost.map(({ claim, path, commit }) => {
      const isCommon =
        BUILT_IN.test(claim.text.slice(1)) ||
        (!absent.has(claim.name) && !claim.name.includes("-"));
      const mayBeMade =
        !absent.has(claim.name) &&
        !tree.files.some(
          (file) => DEFINES.test(file) && posix.extname(file) === posix.extname(path),
        );
      // A skill has no folder to group it, so `/glaze:mix` may be skills/glaze-mix.
      const isPrefixed =
        tree.endingIn(`${claim.text.slice(1).replaceAll(":", "-")}/SKILL.md`).length > 0 ||
        tree.files.some((file) => DEFINES.test(file) && file.endsWith(`-${claim.name}.md`));
      return {
        claim,
        kind: "stale-command",
        subject: `slash ${claim.text}`,
        message: `The command \`${claim.text}\` lost its file, ${path}, ${inCommit(commit)}.`,
        remedy: "Name the command that took its place, or remove the mention.",
        evidence: `${showCommand(commit)} removes ${path}, and no file defines the command now.`,
        commit,
        mustPredate: !claim.name.includes("-"),
        isOwnName:
          absent.has(claim.name) && ownNames.some((own) => claim.name.startsWith(`${own}-`)),
        doubt:
          isCommon || mayBeMade || isPrefixed || ignored.has(path)
            ? "the agent or the code may still provide it"
            : isOfAnotherPlugin(claim, path)
              ? "only another plugin had a command of that name"
              : undefined,
      };
    });
  },
};

/** A plugin names another's command with that plugin's prefix. */
function isOfAnotherPlugin({ text, document }: Claim, path: string): boolean {
  const [own, other] = [document.path, path].map(
    (one) => /^(\w[^/]*\/\w[^/]*)\/(?:commands|skills|agents)\//.exec(one)?.[1],
  );
  return !text.includes(":") && own !== undefined && other !== undefined && own !== other;
}

/** What comes before a colon is a plugin or a folder. */
function mentionOf(text: string): Mention {
  return { text, name: text.replace(/^.*[/:]/, "") };
}
