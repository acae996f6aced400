import { parseArgs } from "node:util";
import type { HookFlags } from "../triggers/hook/hook.js";

/** The flags of a command line that calls the hook. What they get wrong is ignored, since the hook must not fail. */
export function hookFlags(args: string[]): HookFlags | undefined {
  if (!args.includes("hook")) return undefined;
  const { values, positionals } = parseArgs({
    args,
    strict: false,
    options: {
      directory: { type: "string", short: "C" },
      harness: { type: "string" },
      now: { type: "string" },
      "tell-model": { type: "boolean" },
      help: { type: "boolean", short: "h" },
      // In `harness-gc --skip hook`, it is a rule's name.
      skip: { type: "string" },
    },
  });
  if (positionals[0] !== "hook" || values.help) return undefined;
  const [directory, harness, now] = [values.directory, values.harness, values.now].map((value) =>
    typeof value === "string" ? value : undefined,
  );
  return { directory, harness, now, tellModel: values["tell-model"] === true };
}
