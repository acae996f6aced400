import { mkdirSync, rmSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import {
  COMMAND,
  HOOK,
  SKILL_PATH,
  templateText,
  versionsBehind,
} from "../../checks/harness-assets/assets.js";
import { decodeText, shellWord } from "../../domain/text.js";
import type { Repo } from "../../repo/repo.js";
import { stateHome } from "../../state/home.js";
import { packageFile } from "../../state/package-files.js";
import { type Piece, piece } from "./plan.js";
import { mergedSettings } from "./settings.js";
import { ALLOW_URLS, type Source } from "./source.js";
import { isUnedited, saysTheSame, sealed } from "./template.js";

export function hookPiece(repo: Repo, tellModel?: boolean): Piece {
  const bytes = repo.bytes(HOOK.path) ?? Buffer.alloc(0);
  const original = decodeText(bytes);
  const merged = mergedSettings(original, tellModel);
  const mark = bytes.toString().startsWith("\ufeff") ? "\ufeff" : "";
  return piece(`Add the Stop hook and the ask rules to ${HOOK.path}?`, {
    files: new Map(merged === original ? [] : [[HOOK.path, mark + merged]]),
  });
}

export function commandPiece(repo: Repo, source: Source | undefined, isGiven: boolean): Piece {
  const { path } = COMMAND;
  const question = `Add the /harness-gc command (${path})?`;
  const existing = repo.text(path);
  const isReplaceable =
    existing === undefined ||
    (isUnedited(existing) && (versionsBehind(COMMAND, existing) ?? 0) >= 0);
  const theirs = repo.kindOf(SKILL_PATH) ? SKILL_PATH : isReplaceable ? undefined : path;
  if (theirs) {
    const kept = `${theirs} is your own /harness-gc, so it was kept. To switch, rename or delete it and run init again.`;
    return piece(question, { kept: [kept] });
  }
  const isShared = source && source.spec !== "." && (isGiven || source.obstacle !== "local");
  const ours = isShared
    ? `- \`npx --yes ${ALLOW_URLS} --package=${shellWord(source.spec)} harness-gc\`\n`
    : "";
  const earlier = isGiven
    ? undefined
    : /^- `npx .*\n/m
        .exec(existing ?? "")?.[0]
        .replace("--yes --package", `--yes ${ALLOW_URLS} --package`);
  const text = sealed(
    templateText(COMMAND.template).replace(/(?=\nIf none does)/, () => earlier ?? ours),
  );
  return piece(question, { files: new Map(saysTheSame(existing, text) ? [] : [[path, text]]) });
}

/**
 * Leaves a link to this program in the state folder, the last place where the hook and the command
 * look. They then find a copy that is not on PATH, with no path of this machine in a shared file.
 */
export function linkProgram(env: NodeJS.ProcessEnv): void {
  const link = join(stateHome(env), "bin", "harness-gc");
  mkdirSync(dirname(link), { recursive: true });
  rmSync(link, { force: true });
  symlinkSync(packageFile("dist/harness-gc.cjs"), link);
}
