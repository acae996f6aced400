import { groupBy, unique } from "../../domain/collections.js";
import { isObject } from "../../domain/json.js";
import type { Repo } from "../../repo/repo.js";
import type { CommitCheck } from "../../tracker/github/commit-checks.js";
import { isWorkflowPath, STAMP } from "../harness-assets/assets.js";
import { parseWorkflow } from "../harness-assets/workflow.js";

/** A workflow file of this checkout. */
export interface Workflow {
  path: string;
  /** The names that its jobs run under. */
  jobs: string[];
  /** `init` wrote it. */
  isOurs: boolean;
}

/** The jobs of the gc.yml that version 0.1 wrote. Later ones start with our name. */
const FIRST_JOB_NAMES = ["check", "publish", "pull-request"];
const OUR_JOB = /^harness-gc\b/;

export async function readWorkflows(repo: Repo): Promise<Workflow[]> {
  return (await repo.files()).filter(isWorkflowPath).map((path) => {
    const text = repo.text(path) ?? "";
    const { jobs } = parseWorkflow(text) ?? {};
    const names = Object.entries(isObject(jobs) ? jobs : {}).map(([id, job]) =>
      isObject(job) && typeof job.name === "string" ? job.name : id,
    );
    return { path, jobs: names, isOurs: STAMP.test(text) };
  });
}

/** The checks that are not harness-gc's own, each with its workflow where GitHub or the checkout tells. */
export function othersChecks(
  checks: CommitCheck[],
  workflows: Workflow[],
  env: NodeJS.ProcessEnv,
): CommitCheck[] {
  const running = /\.github\/workflows\/[^@]+/.exec(env.GITHUB_WORKFLOW_REF ?? "")?.[0];
  return [...groupBy(checks, ({ suite }) => suite).values()].flatMap((run) => {
    const workflow = run[0]?.workflow ?? workflowOf(run, workflows);
    if (workflows.some(({ path, isOurs }) => isOurs && path === workflow)) return [];
    if (!workflows.some(({ path }) => path === workflow) && isFirstTemplate(run, workflows))
      return [];
    // The job that runs this rule is still going, and its earlier failures may be this rule's own.
    const isThisJob = ({ name, url, suite }: CommitCheck): boolean => {
      if (name !== env.GITHUB_JOB) return false;
      if (workflow && running) return workflow === running;
      return suite === undefined || Boolean(url?.includes(`/runs/${env.GITHUB_RUN_ID}/`));
    };
    return run
      .filter((check) => !OUR_JOB.test(check.name) && !isThisJob(check))
      .map((check) => ({ ...check, workflow }));
  });
}

/** The one workflow that has all the jobs of a run. */
function workflowOf(run: CommitCheck[], workflows: Workflow[]): string | undefined {
  if (run[0]?.suite === undefined) return undefined;
  const matching = workflows.filter(({ jobs }) =>
    run.every(({ name }) => jobs.some((job) => isRunOf(job, name))),
  );
  return matching.length === 1 ? matching[0]?.path : undefined;
}

// A matrix adds its values in brackets, and a called workflow adds its own job after a slash.
function isRunOf(job: string, name: string): boolean {
  const [start = ""] = job.split("${{");
  if (start !== job) return name.startsWith(start);
  return name === job || name.startsWith(`${job} (`) || name.startsWith(`${job} / `);
}

function isFirstTemplate(run: CommitCheck[], workflows: Workflow[]): boolean {
  const names = unique(run.map(({ name }) => name));
  const hasThem = (jobs: string[]): boolean => names.every((name) => jobs.includes(name));
  return (
    run[0]?.workflow === undefined &&
    names.length > 1 &&
    hasThem(FIRST_JOB_NAMES) &&
    !workflows.some(({ jobs, isOurs }) => !isOurs && hasThem(jobs))
  );
}
