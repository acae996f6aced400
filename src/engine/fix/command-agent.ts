import { basename, join } from "node:path";
import { simpleCommands } from "../../domain/shell.js";
import { AgentUnusable, FixStopped } from "../../fixes/file-change.js";
import { agentEnvironment } from "../../runners/environment.js";
import { runInsideBoundary } from "./copy-command.js";
import type { FixAgent } from "./options.js";

const LAUNCHER = /^(?:(?:ba|z)?sh|node|npx|uvx|python[\d.]*)$/;

/** Any coding agent, as a shell command that takes its task on standard input. */
export function commandAgent(command: string): FixAgent {
  // The arguments could hold a key, and the name goes into commits.
  const [program = "agent", first = "-"] = (simpleCommands(command)[0] ?? []).map((word) =>
    basename(word),
  );
  const name = LAUNCHER.test(program) && /^\w[\w.@-]*$/.test(first) ? first : program;
  return {
    name,
    async work({ task, copy, stateFolder, guard, timeoutMs, signal }) {
      const env = {
        ...agentEnvironment(guard.env),
        // gh keeps a token of its own, and a hook of the agent's may run harness-gc.
        GH_CONFIG_DIR: join(stateFolder, "gh"),
        HARNESS_GC_HOME: stateFolder,
      };
      const run = await runInsideBoundary(command, copy, guard, {
        env,
        timeoutMs,
        signal,
        input: task,
      });
      if (!run.failure) return run.lastWords;
      if (run.exitCode === 126 || run.exitCode === 127)
        throw new AgentUnusable(
          `The agent could not be started. It runs at the root of the copy. ${run.lastWords}`,
        );
      throw new FixStopped(
        "failed",
        `The agent ${run.failure}, so its edits were dropped. ${run.lastWords}`.trim(),
      );
    },
  };
}
