import { isObject } from "../../domain/json.js";
import type { GitHub } from "./client.js";
import { unlessRefused, unreadableReply } from "./errors.js";
import { text } from "./fields.js";

/** One check run or commit status. */
export interface CommitCheck {
  name: string;
  /** GitHub's conclusion or state, such as `success` or `timed_out`; `pending` until there is one. */
  state: string;
  url?: string;
  startedAt?: string;
  endedAt?: string;
}

const PAGE = 100;
const MOST_PAGES = 10;

/** What CI has said of a commit. Undefined when GitHub does not have the commit. */
export async function commitChecks(
  github: GitHub,
  commit: string,
): Promise<CommitCheck[] | undefined> {
  const runs = await unlessRefused(listed(github, `${commit}/check-runs`, "check_runs"), 404, 422);
  if (!runs) return undefined;
  const statuses = await listed(github, `${commit}/status`, "statuses");
  return [
    ...runs.map((run) => ({
      name: String(run.name),
      state: text(run.conclusion) ?? "pending",
      url: text(run.html_url),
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

// These two lists come wrapped in an object, with their length.
async function listed(
  github: GitHub,
  path: string,
  key: string,
): Promise<Record<string, unknown>[]> {
  const all: Record<string, unknown>[] = [];
  for (let page = 1; page <= MOST_PAGES; page++) {
    const url = `/repos/${github.repository}/commits/${path}?per_page=${PAGE}&page=${page}`;
    const data: unknown = (await github.octokit.request(`GET ${url}`)).data;
    const { [key]: items, total_count: total } = isObject(data) ? data : {};
    if (!Array.isArray(items)) throw unreadableReply("a list of checks");
    all.push(...items.filter(isObject));
    if (items.length === 0 || !(all.length < Number(total))) return all;
  }
  throw unreadableReply(`a list of at most ${PAGE * MOST_PAGES} checks`);
}
