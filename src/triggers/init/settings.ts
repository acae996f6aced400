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

const TELL_MODEL = " --tell-model";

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
export function mergedSettings(original: string, tellModel?: boolean): string {
  let text = original.trim() ? original : "{}\n";
  const settings = parseJson(text, HOOK.path);
  const set = (keys: JSONPath, value: unknown): void => {
    text = withValue(text, keys, value);
  };

  const template = JSON.parse(templateText(HOOK.template)) as { hooks: { Stop: [unknown] } };
  const hook = stopHookIn(settings);
  const asked = listAt(text, ["permissions", "ask"]);
  listAt(text, ["hooks", "Stop"]);
  // The plugin's hook takes no option.
  if (!hook && (tellModel || !enablesPlugin(settings)))
    set(["hooks", "Stop", -1], template.hooks.Stop[0]);
  const present = stopHookIn(parseJson(text, HOOK.path));
  if (present) {
    const isBehind = (versionsBehind(HOOK, present.command) ?? 0) > 0;
    const renewed = isBehind ? stopHookIn(template)!.command : present.command;
    const command = withTellModel(renewed, tellModel ?? present.command.includes(TELL_MODEL));
    if (command !== present.command) set([...present.keys, "command"], command);
  }
  for (const rule of ASK) if (!asked.includes(rule)) set(["permissions", "ask", -1], rule);
  return text;
}

function withTellModel(command: string, isOn: boolean): string {
  if (command.includes(TELL_MODEL) === isOn) return command;
  return isOn
    ? command.replace(/\shook(?![\w./-])/, `$&${TELL_MODEL}`)
    : command.replace(TELL_MODEL, "");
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
