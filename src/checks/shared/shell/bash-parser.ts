import { availableParallelism } from "node:os";
import { chunks } from "../../../domain/collections.js";
import { runProgram } from "../../../repo/process.js";

export interface ParseJob {
  /** An absolute path. */
  file: string;
  extglob: boolean;
}

export type Parsed =
  | { verdict: "sound" }
  | { verdict: "broken"; line: number; problem: string }
  | { verdict: "unparsed" };

// A fork costs a fraction of a new bash. `set -n` has a line to itself, so it is in force before any
// of the script is read, and nothing can turn it off: that would take running a command.
// It is all one line, because eval counts its lines from the one that it stands on.
const DRIVER = [
  `while IFS= read -rd '' job; do`,
  `shopt "\${job:0:2}" extglob; text=; IFS= read -rd '' text <"\${job:2}";`,
  `(eval $'set -n\\n'"$text"$'\\n') 2>&1 </dev/null; printf '\\0%s\\0' "$?";`,
  `done 2>&1`,
].join(" ");

const JOBS_WORTH_A_PROCESS = 50;

/** What `bash -n` would say of each file, in order. Undefined when bash is not installed. */
export async function parseWithBash(
  jobs: readonly ParseJob[],
  { PATH }: NodeJS.ProcessEnv,
  signal: AbortSignal,
): Promise<Parsed[] | undefined> {
  const share = Math.max(JOBS_WORTH_A_PROCESS, Math.ceil(jobs.length / availableParallelism()));
  const batches = await Promise.all(
    chunks(jobs, share).map(async (batch) => {
      const finished = await runProgram("bash", ["--noprofile", "--norc", "-c", DRIVER, "bash"], {
        // Nothing else is passed on: BASH_ENV and an exported `set` or `eval` would run code.
        env: { PATH, LC_ALL: "C" },
        cwd: "/",
        input: batch.map(({ file, extglob }) => `${extglob ? "-s" : "-u"}${file}\0`).join(""),
        signal,
      });
      const fields = finished?.stdout.split("\0");
      return fields && batch.map((_, at) => toParsed(fields[2 * at] ?? "", fields[2 * at + 1]));
    }),
  );
  return batches.every((batch) => batch !== undefined) ? batches.flat() : undefined;
}

function toParsed(output: string, status: string | undefined): Parsed {
  const complaints = output.split("\n").filter((line) => line && !/^bash: .*?warning: /.test(line));
  // The words count as well as the status, which is 0 after some errors in `[[ ]]`.
  const [, line, problem] = /^bash: eval: line (\d+): (.*)/s.exec(complaints[0] ?? "") ?? [];
  if (problem) return { verdict: "broken", line: Number(line) - 1, problem };
  return { verdict: status === "0" && complaints.length === 0 ? "sound" : "unparsed" };
}
