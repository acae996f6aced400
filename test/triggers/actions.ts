import { cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { parse } from "yaml";
import { BIN } from "../support/cli.js";
import { pathWith, tempFolder, TestRepo } from "../support/repo.js";
import { GC_YML, SOURCE } from "./support.js";

export interface Step {
  name?: string;
  uses?: string;
  run?: string;
  if?: string;
  env?: Record<string, unknown>;
  with?: Record<string, unknown>;
}

type Env = Record<string, string>;

/** Fills in `${{ name }}`. A name that the test did not expect is an error. */
function expand(value: unknown, context: Env) {
  return String(value).replace(/\$\{\{ (.+?) \}\}/g, (_, name) => {
    if (name in context) return context[name];
    throw new Error(`The workflow reads ${name}.`);
  });
}

/** Runs a step's script as a runner does: its own env, strict bash, and the PATH that earlier steps left. */
export function runStep(step: Step, cwd: string, env: Env, context: Env) {
  const own = Object.entries(step.env ?? {}).map(([name, value]) => [name, expand(value, context)]);
  const added = existsSync(env.GITHUB_PATH) ? readFileSync(env.GITHUB_PATH, "utf8") : "";
  const PATH = [...added.split("\n").filter(Boolean).reverse(), env.PATH].join(":");
  return execa("bash", ["--noprofile", "--norc", "-eo", "pipefail", "-c", step.run!], {
    cwd,
    env: { ...env, ...Object.fromEntries(own), PATH },
    input: "",
    all: true,
    reject: false,
  });
}

export function runnerEnv(env: Env): Env {
  const temp = tempFolder();
  const files = ["GITHUB_PATH", "GITHUB_OUTPUT", "GITHUB_STEP_SUMMARY"].map((name) => {
    writeFileSync(join(temp, name), "");
    return [name, join(temp, name)];
  });
  return { ...env, ...Object.fromEntries(files), RUNNER_TEMP: temp, HARNESS_GC_HOME: tempFolder() };
}

export const NPM = `[ "\${@: -1}" = '${SOURCE}' ] && mkdir -p "$3/node_modules/.bin" && ln -s '${BIN}' "$3/node_modules/.bin/harness-gc"`;

/** A PATH with stand-ins for npm's download and for gh. */
export function runnerPath() {
  return pathWith({ npm: NPM, gh: `exec node '${join(import.meta.dirname, "gh.mjs")}' "$@"` });
}

interface Trigger {
  event?: "schedule" | "workflow_dispatch";
  rule?: string;
  /** GITHUB_TOKEN among them reaches only the steps that ask for it. */
  env: Env;
  /** The names of the steps to leave out. */
  without?: string[];
}

/** Runs the jobs of a repository's gc.yml in order, each in a fresh clone. */
export async function runWorkflow(origin: TestRepo, trigger: Trigger) {
  const { event = "schedule", rule = "", without = ["Install gitleaks"] } = trigger;
  const { GITHUB_TOKEN: token, ...outer } = trigger.env;
  const workflow = parse(origin.read(GC_YML));
  const artifact = new TestRepo();
  const jobs: Record<string, { passed: boolean; log: string; summary: string; status: string }> =
    {};
  for (const [name, { steps }] of Object.entries<{ steps: Step[] }>(workflow.jobs)) {
    const clone = new TestRepo();
    const env = runnerEnv({
      ...outer,
      ...workflow.env,
      GITHUB_EVENT_NAME: event,
      RUNNER_ENVIRONMENT: "self-hosted",
      GITHUB_REF: "refs/heads/main",
      GITHUB_REF_NAME: "main",
      GITHUB_SHA: origin.git("rev-parse", "main"),
    });
    const context = {
      "inputs.rule": rule,
      "github.token": token,
      "runner.temp": env.RUNNER_TEMP,
      "secrets.ANTHROPIC_API_KEY": outer.ANTHROPIC_API_KEY,
    };
    let [passed, log] = [true, ""];
    for (const step of steps.filter(({ name = "" }) => !without.includes(name))) {
      if (!passed && !step.if?.includes("!cancelled()")) continue;
      const path = expand(step.with?.path, context);
      if (step.uses?.startsWith("actions/checkout@")) {
        const depth = step.with?.["fetch-depth"] === 0 ? [] : ["--depth=1"];
        clone.git("clone", "-q", ...depth, `file://${origin.root}`, ".");
      } else if (step.uses?.includes("/upload-")) cpSync(path, artifact.root, { recursive: true });
      else if (step.uses?.includes("/download-")) cpSync(artifact.root, path, { recursive: true });
      else if (step.run) {
        const { failed, all } = await runStep(step, clone.root, env, context);
        passed &&= !failed;
        log += `${all}\n`;
      }
    }
    const summary = readFileSync(env.GITHUB_STEP_SUMMARY, "utf8");
    jobs[name] = { passed, log, summary, status: clone.git("status", "--porcelain") };
  }
  return { jobs, artifact };
}
