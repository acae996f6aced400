import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const BIN = fileURLToPath(new URL("../dist/harness-gc.cjs", import.meta.url));

const scratchRoot = mkdtempSync(join(tmpdir(), "harness-gc-bench-"));
process.on("exit", () => rmSync(scratchRoot, { recursive: true, force: true }));

export function scratch() {
  return mkdtempSync(join(scratchRoot, "s-"));
}

/** Runs a program to its end, offline and with empty state unless `env` says otherwise. */
export function run(program, args, { env, ok = [0], ...options } = {}) {
  // Loading extra certificates slows every start of Node alike, which would flatter the ratios.
  const { NODE_EXTRA_CA_CERTS, ...inherited } = process.env;
  const fullEnv = { ...inherited, HARNESS_GC_OFFLINE: "1", HARNESS_GC_HOME: scratch(), ...env };
  const start = performance.now();
  const done = spawnSync(program, args, {
    encoding: "utf8",
    maxBuffer: 2 ** 30,
    env: fullEnv,
    ...options,
  });
  const ms = performance.now() - start;
  if (!ok.includes(done.status)) {
    throw new Error(`${program} ${args.join(" ")} failed: ${done.error ?? done.stderr}`);
  }
  return { ms, stdout: done.stdout, stderr: done.stderr };
}

export function harnessGc(args, options) {
  return run(process.execPath, [BIN, ...args], options);
}

/** The CPU time of harness-gc and the processes that it starts, its peak memory, and its report. */
export function cost(args, options) {
  const file = join(scratch(), "peak");
  const timed = ["-c", 'TIMEFORMAT="%U %S"; time "$@"', "bash", process.execPath];
  const { stdout, stderr } = run(
    "bash",
    [...timed, "--require", peakRecorder(file), BIN, ...args],
    options,
  );
  const [user, system] = stderr
    .trim()
    .split("\n")
    .at(-1)
    .replaceAll(",", ".")
    .split(" ")
    .map(Number);
  return {
    ms: 1000 * (user + system),
    megabytes: Number(readFileSync(file, "utf8")) / 1024,
    stdout,
  };
}

/** The peak resident memory of the harness-gc process, in MB. */
export function peakMegabytes(args, options) {
  return cost(args, options).megabytes;
}

function peakRecorder(file) {
  const record = `process.on("exit", () => require("fs").writeFileSync(${JSON.stringify(file)}, String(process.resourceUsage().maxRSS)))`;
  writeFileSync(`${file}.cjs`, record);
  return `${file}.cjs`;
}

/** The median time of each contender. They take turns, so that load on the machine falls on all alike. */
export function race(rounds, ...contenders) {
  const laps = Array.from({ length: rounds }, () => contenders.map((contender) => contender().ms));
  return contenders.map((_, index) => median(laps.map((lap) => lap[index])));
}

export function median(numbers) {
  return numbers.toSorted((a, b) => a - b)[numbers.length >> 1];
}

/** A new git repository with `files`, by path, as its first commit. */
export function makeRepo(files, root = scratch()) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
  const identity = ["-c", "user.name=Bench", "-c", "user.email=bench@example.invalid"];
  for (const args of [
    ["init", "-q", "-b", "main"],
    ["add", "-A"],
    ["commit", "-qm", "Start"],
  ]) {
    run("git", [...identity, ...args], { cwd: root });
  }
  return root;
}

export function milliseconds(...times) {
  return times.map((ms) => `${Math.round(ms)} ms`).join(" against ");
}
