import { connectTracker } from "../tracker/open.js";
import type { RetryPolicy } from "../tracker/retry.js";
import { readRemote } from "../repo/head.js";
import type { Repo } from "../repo/repo.js";
import { Ledger } from "./ledger.js";

export interface TrackerContext {
  /** Any folder will do when GITHUB_REPOSITORY is set. */
  repo: Repo;
  env: NodeJS.ProcessEnv;
  signal?: AbortSignal;
  retry?: Partial<RetryPolicy>;
}

// Kept by repository view, so that one run lists the issues once however many stages need them.
const loaded = new WeakMap<Repo, Promise<Ledger>>();

async function newLedger({ repo, env, signal, retry }: TrackerContext): Promise<Ledger> {
  return new Ledger(await connectTracker({ env, signal, retry, remote: await readRemote(repo) }));
}

/** The dashboard and the open issues, to read from. */
export function loadOpenIssues(context: TrackerContext): Promise<Ledger> {
  const load = async (): Promise<Ledger> => {
    const ledger = await newLedger(context);
    await ledger.loadOpen();
    return ledger;
  };
  const ledger = loaded.get(context.repo) ?? load();
  loaded.set(context.repo, ledger);
  return ledger;
}

/** A ledger to write through. It takes over what this run has already read. */
export async function openTracker(context: TrackerContext): Promise<Ledger> {
  const earlier = loaded.get(context.repo);
  loaded.delete(context.repo);
  return (await earlier?.catch(() => undefined)) ?? newLedger(context);
}
