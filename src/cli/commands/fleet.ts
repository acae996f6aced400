import { Command, InvalidArgumentError } from "commander";
import { shellWord } from "../../domain/text.js";
import type { Shard } from "../../fleet/system.js";
import { inertJson, withoutWorkflowCommands } from "../../report/escape-terminal.js";
import { isPublicWorkflow } from "../../tracker/visibility.js";
import { assertWritable, emit } from "../files.js";
import { fleetGlobals } from "../fleet-options.js";
import { interruption } from "../interruption.js";
import { someText, time, wholeNumber, withOutputOptions } from "../options.js";
import { warn } from "../terminal.js";

interface Options {
  out: string;
  shard?: Shard;
  jobs?: number;
  timeout?: number;
  trustCommands?: boolean;
  public?: boolean;
  format: "text" | "json";
  output?: string;
}

export function fleetCommand(): Command {
  const command = new Command("fleet")
    .description("run the rules of many repositories, and score them")
    .argument("<file>", "a JSON file that lists the systems")
    .requiredOption("--out <dir>", "the folder of results, to whose history this adds", someText)
    .option("--shard <i/n>", "scan only the i-th of n parts of the list", shard)
    .option("--jobs <n>", "systems at once (default: one a core, up to 4)", wholeNumber(1))
    .option("--timeout <time>", "the time for one system (default: 30m)", time)
    .option("--trust-commands", "run every system's commands, in a copy of it")
    .option("--public", "store nothing that says where a secret is");
  return withOutputOptions(command, ["text", "json"]).action(
    async (file: string, options: Options) => {
      const { shard, jobs, timeout, trustCommands, format, output } = options;
      const { located, now, offline } = fleetGlobals(command);
      assertWritable(output);
      const { scanFleet } = await import("../../fleet/fleet.js");
      const { describeSystem, summaryText } = await import("../../fleet/summary.js");
      const summary = await scanFleet(located(file), {
        ...{ shard, jobs, trustCommands, now, offline },
        out: located(options.out),
        summaryFile: output === "-" ? undefined : output,
        timeoutMs: timeout,
        isPublic: options.public || isPublicWorkflow(process.env),
        signal: interruption.signal,
        onProgress: (system, done, total) => warn(`[${done}/${total}] ${describeSystem(system)}`),
      });
      const text = `${summaryText(summary)}\nMake the board with: harness-gc board ${shellWord(located(options.out))}\n`;
      emit(format === "json" ? inertJson(summary) : withoutWorkflowCommands(text), output);
    },
  );
}

function shard(text: string): Shard {
  const [index = 0, count = 0] = /^(\d{1,6})\/(\d{1,6})$/.exec(text)?.slice(1).map(Number) ?? [];
  if (index >= 1 && index <= count) return { index, count };
  throw new InvalidArgumentError("Write it like 2/4. The first shard is 1.");
}
