import { readlinkSync, statSync } from "node:fs";
import { join } from "node:path";
import { findAge } from "../domain/age.js";
import { isoDay } from "../domain/dates.js";
import type { Rule } from "../domain/rule.js";
import { splitNul } from "../repo/git.js";
import { UnreadableFile } from "../repo/file-bytes.js";
import type { Repo } from "../repo/repo.js";
import { readCache, writeCache } from "../state/cache.js";
import { digest } from "../state/home.js";
import type { Answer } from "./answer.js";
import type { Assignment } from "./assignment.js";

const ABOUT_TIME =
  /\b(?:(?:hour|day|week|month|quarter|year|date|deadline)s?|old(?:er|est)?|age[ds]?|ago|today|recent(?:ly)?|(?:over)?due|expir\w*|elapsed|sunset|end.of.life|eol|passed|latest|vulnerab\w*)\b/i;

/** Whether the same tree could get another verdict tomorrow. */
export function dependsOnDate(rule: Rule): boolean {
  const { name, whatItChecks, tool, threshold = "", otherFields } = rule;
  const words = [name, whatItChecks, tool, threshold, ...Object.values(otherFields)].join("\n");
  return ABOUT_TIME.test(words.replace(/\b(?:up.to|out.of).date\b/gi, "")) || !!findAge(words);
}

export interface VerdictCache {
  read: () => Answer | undefined;
  write: (answer: Answer) => void;
}

/** The last answer to a rule, for as long as nothing that it rests on changes. */
export async function verdictCache(
  { view, rule, harness, now, proved }: Assignment,
  model: string,
  stateFolder: string,
): Promise<VerdictCache> {
  const name = `verdict-${digest(JSON.stringify([rule.id, model])).slice(0, 16)}`;
  const grounds = [
    rule.text,
    harness?.text,
    await view.repo.shared(treeDigest),
    await view.repo.history(),
    proved?.observations.map(({ path, subject }) => [path, subject]),
    dependsOnDate(rule) && isoDay(now),
  ];
  const key = digest(JSON.stringify(grounds));
  return {
    read: () => readCache<Answer>(stateFolder, name, key),
    write(answer) {
      // No secret is stored, and masking one in an edit would change the edit.
      const hasSecret = view.maskedJson(answer) !== JSON.stringify(answer);
      if (!hasSecret) writeCache(stateFolder, name, key, answer);
    },
  };
}

/** The index, and the content of each file that differs from it. */
async function treeDigest(repo: Repo): Promise<string> {
  const listChanged = ["ls-files", "-z", "--modified", "--others", "--exclude-standard"];
  const index = repo.isGit ? await repo.git(["ls-files", "-z", "--stage"]) : "";
  const changed = repo.isGit ? splitNul(await repo.git(listChanged)) : await repo.files();
  return digest(index + JSON.stringify(changed.map((path) => [path, contentDigest(repo, path)])));
}

function contentDigest(repo: Repo, path: string): string {
  const file = join(repo.root, path);
  if (repo.kindOf(path) === "link") return readlinkSync(file);
  try {
    const bytes = repo.bytes(path);
    return bytes ? digest(bytes) : "gone";
  } catch (error) {
    if (!(error instanceof UnreadableFile)) throw error;
    return String(statSync(file).mtimeMs);
  }
}
