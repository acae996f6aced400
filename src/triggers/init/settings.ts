import { findNodeAtLocation, type JSONPath, parseTree } from "jsonc-parser";
import {
  enablesPlugin,
  HOOK,
  stopHookIn,
  templateText,
  versionsBehind,
} from "../../checks/harness-assets/assets.js";
import { InputError } from "../../domain/errors.js";
import { HARNESS_PLACES } from "../../domain/harness.js";
import { parseJson } from "../../domain/json.js";
import { lineAt } from "../../domain/text.js";
import { withValue } from "./json-edit.js";

// The wildcards cover npx, a path to the program, and options before the command.
const ASK = [
  ...HARNESS_PLACES.map((place) => `Edit(/${place})`),
  "Edit(/.harness-gc/**)",
  ...["approve", "allow", "attest", "baseline"].flatMap((command) => [
    `Bash(*harness-gc* ${command})`,
    `Bash(*harness-gc* ${command} *)`,
  ]),
  "Bash(*harness-gc* --trust-commands*)",
];

/** Claude Code's settings with the Stop hook and the ask rules added, and all else as it was written. */
export function mergedSettings(original: string): string {
  let text = original.trim() ? original : "{}\n";
  const settings = parseJson(text, HOOK.path);
  const set = (keys: JSONPath, value: unknown): void => {
    text = withValue(text, keys, value);
  };

  const template = JSON.parse(templateText(HOOK.template)) as { hooks: { Stop: [unknown] } };
  const hook = stopHookIn(settings);
  const asked = listAt(text, ["permissions", "ask"]);
  listAt(text, ["hooks", "Stop"]);
  if (!hook && !enablesPlugin(settings)) set(["hooks", "Stop", -1], template.hooks.Stop[0]);
  if (hook && (versionsBehind(HOOK, hook.command) ?? 0) > 0) {
    set([...hook.keys, "command"], stopHookIn(template)?.command);
  }
  for (const rule of ASK) if (!asked.includes(rule)) set(["permissions", "ask", -1], rule);
  return text;
}

/** The plain values in a list of the settings. Anything in its place that is no list is refused. */
function listAt(text: string, keys: string[]): unknown[] {
  const root = parseTree(text);
  const nodes = [[], keys.slice(0, 1), keys].map((path) => root && findNodeAtLocation(root, path));
  for (const [depth, node] of nodes.entries()) {
    const wanted = depth === keys.length ? "array" : "object";
    if (!node || node.type === wanted) continue;
    throw new InputError(
      `${HOOK.path}:${lineAt(text, node.offset)}: ${keys.slice(0, depth).join(".") || "This"} is not a JSON ${wanted}, so nothing was written.`,
      "Fix it, or pass --no-claude.",
    );
  }
  return nodes.at(-1)?.children?.map((child): unknown => child.value) ?? [];
}
