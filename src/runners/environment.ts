import type { Rule } from "../domain/rule.js";
import { withoutGitLocation } from "../repo/git.js";

const CREDENTIAL =
  /^(?:INPUT_)?(?:GITHUB|GH|ACTIONS|COPILOT|ANTHROPIC|CLAUDE|OPENAI|AZURE_OPENAI|GEMINI|GOOGLE_API|MISTRAL|OPENROUTER|AWS_BEARER)[_-].*(?:TOKEN|KEY|SECRET|PASSWORD|HEADERS|(?<=_)PAT$)/i;

/** What a rule's commands get: ours, less GitHub and model credentials that its Env does not name. */
export function commandEnvironment(rule: Rule, env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const kept = Object.entries(withoutGitLocation(env)).filter(
    ([name]) => !CREDENTIAL.test(name) || rule.env.includes(name),
  );
  const settings = rule.env.flatMap((entry): [string, string][] => {
    const at = entry.indexOf("=");
    return at === -1 ? [] : [[entry.slice(0, at), entry.slice(at + 1)]];
  });
  return Object.fromEntries([...kept, ...settings]);
}
