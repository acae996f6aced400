import { isObject } from "../../domain/json.js";
import type { Client } from "../client.js";
import { unlessRefused, unreadableReply } from "../errors.js";
import { text } from "../fields.js";

/** One check run or commit status. */
export interface CommitCheck {
  name: string;
  /** GitHub's conclusion or state, such as `success` or `timed_out`; `pending` until there is one. */
  state: string;
  url?: string;
  /** Shared by the jobs of one run of a workflow. Names alone are not unique across workflows. */
  suite?: number;
  /** The workflow's file, where the token may read Actions. */
  workflow?: string;
  startedAt?: string;
  endedAt?: string;
}

const PAGE = 100;
const MOST_PAGES = 10;

/** What CI has said of a commit. Undefined when GitHub does not have the commit. */
export async function commitChecks(
  client: Client,
  commit: string,
): Promise<CommitCheck[] | undefined> {
  const runs = await unlessRefused(
    listed(client, `commits/${commit}/check-runs`, "check_runs"),
    404,
    422,
  );
  if (!runs) return undefined;
  const statuses = await listed(client, `commits/${commit}/status`, "statuses");
  const workflows = await workflowsBySuite(client, commit, runs);
  return [
    ...runs.map((run) => ({
      name: String(run.name),
      state: text(run.conclusion) ?? "pending",
      url: text(run.html_url),
      suite: suiteOf(run),
      workflow: workflows.get(suiteOf(run)),
      startedAt: text(run.started_at),
      endedAt: text(run.completed_at),
    })),
    ...statuses.map(({ context, state, target_url }) => ({
      name: String(context),
      state: String(state),
      url: text(target_url),
    })),
  ];
}

function suiteOf({ check_suite: suite }: Record<string, unknown>): number | undefined {
  return isObject(suite) && typeof suite.id === "number" ? suite.id : undefined;
}

async function workflowsBySuite(
  client: Client,
  commit: string,
  checkRuns: Record<string, unknown>[],
): Promise<Map<unknown, string | undefined>> {
  if (!checkRuns.some(suiteOf)) return new Map();
  const runs = await unlessRefused(
    listed(client, "actions/runs", "workflow_runs", { head_sha: commit }),
  );
  return new Map(runs?.map((run) => [run.check_suite_id, text(run.path)?.split("@")[0]]));
}

// These lists come wrapped in an object, with their length.
async function listed(
  client: Client,
  path: string,
  key: string,
  filter: Record<string, string> = {},
): Promise<Record<string, unknown>[]> {
  const all: Record<string, unknown>[] = [];
  for (let page = 1; page <= MOST_PAGES; page++) {
    const query = new URLSearchParams({ ...filter, per_page: `${PAGE}`, page: `${page}` });
    const url = `/repos/${client.repository}/${path}?${query.toString()}`;
    const data: unknown = (await client.octokit.request(`GET ${url}`)).data;
    const { [key]: items, total_count: total } = isObject(data) ? data : {};
    if (!Array.isArray(items)) throw unreadableReply("a list of checks");
    all.push(...items.filter(isObject));
    if (items.length === 0 || !(all.length < Number(total))) return all;
  }
  throw unreadableReply(`a list of at most ${PAGE * MOST_PAGES} checks`);
}
