import { InputError, messageOf } from "../domain/errors.js";
import type { Report } from "../domain/report.js";
import { masked, secretMasker } from "../domain/secrets.js";
import { listRules } from "../commands/listing.js";
import { run } from "../engine/run.js";
import { score } from "../commands/score.js";
import { openWorkspace } from "../engine/workspace.js";
import { readRemote } from "../repo/head.js";
import { openRepo } from "../repo/repo.js";
import { checkOut } from "./checkout.js";
import { environmentFor } from "./github-host.js";
import type { Job, Scan, Scanned } from "./job.js";
import { fleetNotes } from "./store.js";

/** Runs one system's rules and scores it. All that it writes goes under `scratch`. */
export async function scan(job: Job, scratch: string, env: NodeJS.ProcessEnv): Promise<Scan> {
  const hide = secretMasker(env);
  let tidy = (text: string): string => hide(text.replaceAll(scratch, "…"));
  try {
    const root = await checkOut(job.system, `${scratch}/tree`, { ...job, env });
    const [hideAll, isCopy] = [tidy, root.startsWith(scratch)];
    // Results must not depend on where this machine happened to put a clone.
    if (isCopy) tidy = (text) => hideAll(text.replaceAll(`${root}/`, "").replaceAll(root, "."));
    return masked(await examine(job, root, { ...env, HARNESS_GC_HOME: `${scratch}/state` }), tidy);
  } catch (error) {
    const remedy =
      error instanceof InputError ? error.remedy : "Run `harness-gc` in it to see more.";
    return { status: "unknown", detail: tidy(messageOf(error)), remedy };
  }
}

// The state starts empty, so no approval lets a command run and no interrupted fix is recovered.
async function examine(job: Job, root: string, env: NodeJS.ProcessEnv): Promise<Scanned> {
  const workspace = await openWorkspace({
    directory: root,
    now: new Date(job.now),
    offline: job.offline,
    env: environmentFor(await readRemote(await openRepo(root)), env),
    sectionOptional: true,
  });
  if ((await workspace.repo.files()).length === 0) {
    const place =
      "folder" in job.system.place ? "folder" : "repository, and that its default branch exists";
    throw new InputError("There are no files to scan.", `Check that it is the right ${place}.`);
  }
  // Before any command has had the chance to change the tree.
  const scores = await score(workspace);
  const listing = workspace.rules.length > 0 ? await listRules(workspace) : undefined;
  const report = await run(workspace, { trustCommands: job.trustCommands });
  const schedule = (listing?.rules ?? []).flatMap(({ id, lastRun, overdue }) =>
    lastRun ? [{ rule: id, lastRun, overdue }] : [],
  );
  return { status: "scanned", report: forFleet(report, listing?.notes), score: scores, schedule };
}

function forFleet(report: Report, notes: string[] = []): Report {
  const results = report.results.map((result) => ({
    ...result,
    // The same tree gives the same bytes, whichever shard or machine scans it.
    durationMs: 0,
    ...(result.reason === "needs-approval" && {
      remedy: "Pass --trust-commands to `harness-gc fleet` if you trust every system in the fleet.",
    }),
    ...(result.reason === "needs-agent" && {
      detail:
        "It takes judgement, and a fleet run asks no model. Use `harness-gc run --agent` in the system.",
    }),
  }));
  return { ...report, results, notes: fleetNotes([...report.notes, ...notes]) };
}
