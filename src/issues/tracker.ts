import { connect } from "../github/client.js";
import { readRemote } from "../repo/head.js";
import type { Repo } from "../repo/repo.js";
import { Ledger } from "./ledger.js";

export interface TrackerContext {
  /** Any folder will do when GITHUB_REPOSITORY is set. */
  repo: Repo;
  env: NodeJS.ProcessEnv;
  signal?: AbortSignal;
}

// Kept by repository view, so that one run lists the issues once however many stages need them.
const glanced = new WeakMap<Repo, Promise<Ledger>>();

async function newLedger({ repo, env, signal }: TrackerContext): Promise<Ledger> {
  return new Ledger(await connect({ env, signal, remote: await readRemote(repo) }));
}

/** The dashboard and the open issues, to read from. */
export function glanceAtTracker(context: TrackerContext): Promise<Ledger> {
  const glance = async (): Promise<Ledger> => {
    const ledger = await newLedger(context);
    await ledger.glance();
    return ledger;
  };
  const ledger = glanced.get(context.repo) ?? glance();
  glanced.set(context.repo, ledger);
  return ledger;
}

/** A ledger to write through. It takes over what an earlier glance of this run has read. */
export async function openTracker(context: TrackerContext): Promise<Ledger> {
  const earlier = glanced.get(context.repo);
  glanced.delete(context.repo);
  return (await earlier?.catch(() => undefined)) ?? newLedger(context);
}
