import { readFileSync } from "node:fs";
import { isObject } from "../../domain/json.js";
import type { Rule } from "../../domain/rule.js";
import { packageFile } from "../../state/package-files.js";

/** A file that `init` writes, and the template under templates/ that it comes from. */
export interface Asset {
  name: string;
  path: string;
  template: string;
}

export const WORKFLOW: Asset = {
  name: "workflow",
  path: ".github/workflows/gc.yml",
  template: "gc.yml",
};
export const HOOK: Asset = {
  name: "Stop hook",
  path: ".claude/settings.json",
  template: "plugin/hooks/hooks.json",
};
export const COMMAND: Asset = {
  name: "slash command",
  path: ".claude/commands/harness-gc.md",
  template: "plugin/commands/harness-gc.md",
};
/** A skill of the same name wins over the command. */
export const SKILL_PATH = ".claude/skills/harness-gc/SKILL.md";

/** Its number rises when a template changes in a way that users should take up. */
export const STAMP = /harness-gc template (\d{1,6})(?: \(([0-9a-f]{8})\))?/;

export function templateText(name: string): string {
  return readFileSync(packageFile(`templates/${name}`), "utf8");
}

/** Above 0 when `text` is from an older template than ours, below for a newer. Undefined when it is from none. */
export function versionsBehind(asset: Asset, text: string): number | undefined {
  const [ours, theirs] = [templateText(asset.template), text].map((each) => STAMP.exec(each)?.[1]);
  return theirs === undefined ? undefined : Number(ours) - Number(theirs);
}

export function isWorkflowPath(path: string): boolean {
  return /^\.github\/workflows\/[^/]+\.ya?ml$/.test(path);
}

export function needsDailyRun(rules: readonly Rule[]): boolean {
  return rules.some(({ enabled, frequency }) => enabled && frequency === "daily");
}

export interface StopHook {
  command: string;
  /** Its place in the settings, as keys and indexes. */
  keys: (string | number)[];
}

/** The Stop hook that runs harness-gc, in Claude Code's settings. */
export function stopHookIn(settings: unknown): StopHook | undefined {
  const list = (holder: unknown, key: string): unknown[] =>
    isObject(holder) && Array.isArray(holder[key]) ? holder[key] : [];
  for (const [group, entry] of list(isObject(settings) && settings.hooks, "Stop").entries()) {
    for (const [index, hook] of list(entry, "hooks").entries()) {
      const command = isObject(hook) && typeof hook.command === "string" ? hook.command : "";
      const isOurs = command.includes("harness-gc") && /\shook(?![\w./-])/.test(command);
      if (isOurs) return { command, keys: ["hooks", "Stop", group, "hooks", index] };
    }
  }
  return undefined;
}

/** Whether the settings turn on the harness-gc plugin, which brings the hook and the command. */
export function enablesPlugin(settings: unknown): boolean {
  const plugins = isObject(settings) && settings.enabledPlugins;
  return Object.entries(isObject(plugins) ? plugins : {}).some(
    ([name, isOn]) => name.startsWith("harness-gc@") && isOn === true,
  );
}
