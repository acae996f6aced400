import { existsSync } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";
import type { Rule } from "../domain/rule.js";
import { withoutGitLocation } from "../repo/git.js";
import { realOf } from "../repo/real-path.js";
import type { Repo } from "../repo/repo.js";

const CREDENTIAL =
  /^(?:INPUT_)?(?:GITHUB|GH|ACTIONS|COPILOT|ANTHROPIC|CLAUDE|OPENAI|AZURE_OPENAI|GEMINI|GOOGLE_API|MISTRAL|OPENROUTER|AWS_BEARER)[_-].*(?:TOKEN|KEY|SECRET|PASSWORD|HEADERS|(?<=_)PAT$)/i;

const LOCALE = /^(?:LANG|LANGUAGE|LC_\w+)$/;
/** English messages, by which a failure is known, and UTF-8 text. Older macOS has no C.UTF-8. */
const PINNED_LANG = process.platform === "darwin" ? "en_US.UTF-8" : "C.UTF-8";

/** What a rule's commands get: ours, less the locale and the GitHub and model credentials, unless its Env names them. */
export function commandEnvironment(rule: Rule, env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const kept = Object.entries(withoutGitLocation(env)).filter(
    ([name]) => !(CREDENTIAL.test(name) || LOCALE.test(name)) || rule.env.includes(name),
  );
  const settings = rule.env.flatMap((entry): [string, string][] => {
    const at = entry.indexOf("=");
    return at === -1 ? [] : [[entry.slice(0, at), entry.slice(at + 1)]];
  });
  return Object.fromEntries([["LANG", PINNED_LANG], ...kept, ...settings]);
}

const FORGE_ACCESS =
  /^(?:INPUT_)?(?:(?:GITHUB|GH|ACTIONS|GITEA|FORGEJO|GITLAB)[_-].*(?:TOKEN|KEY|SECRET|PASSWORD|(?<=_)PAT$)|GITHUB_(?:ENV|PATH|OUTPUT|STATE)$)/i;

/** What a coding agent gets: ours, with its model's credentials, and with no way to act on GitHub. */
export function agentEnvironment(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const entries = Object.entries(withoutGitLocation(env));
  const tokens = entries.flatMap(([name, value]) =>
    FORGE_ACCESS.test(name) && value && value.length >= 8 ? value : [],
  );
  // The same token may be there under another name.
  return Object.fromEntries(
    entries.filter(
      ([name, value]) =>
        !FORGE_ACCESS.test(name) && !tokens.some((token) => value?.includes(token)),
    ),
  );
}

/** Points each variable that leads into the repository, such as GITHUB_WORKSPACE, at the same place in its copy. */
export function redirected(env: NodeJS.ProcessEnv, repo: Repo, copy: Repo): NodeJS.ProcessEnv {
  const redirect = (value: string): string => {
    const path = isAbsolute(value) ? (repo.inside(value) ?? linkedInto(repo, value)) : undefined;
    if (path === undefined) return value;
    const isLeftOut = existsSync(value) && !existsSync(join(copy.root, path));
    return isLeftOut ? value : join(copy.root, path, value.endsWith("/") ? "/" : "");
  };
  return Object.fromEntries(
    Object.entries(env).map(([name, value]) => [
      name,
      value?.split(delimiter).map(redirect).join(delimiter),
    ]),
  );
}

function linkedInto(repo: Repo, path: string): string | undefined {
  try {
    return repo.inside(realOf(path));
  } catch {
    // The value only looks like a path.
    return undefined;
  }
}
