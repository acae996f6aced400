import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "../domain/errors.js";
import { clip, foldSpace } from "../domain/text.js";
import type { Connection } from "./connection.js";
import { TrackerError, TRY_AGAIN } from "./errors.js";

export interface RetryPolicy {
  /** For one request and its reply. */
  timeoutMs: number;
  /** The pause before each further try of a request that is safe to repeat. */
  retryMs: readonly number[];
  /** The wait for a rate limit that names none. */
  limitMs: number;
  /** All waits for rate limits together. */
  totalLimitMs: number;
  /** Whether writes are spaced as GitHub asks. */
  throttleWrites: boolean;
}

export const RETRY_POLICY: RetryPolicy = {
  timeoutMs: 30_000,
  retryMs: [1000, 4000],
  limitMs: 60_000,
  totalLimitMs: 300_000,
  throttleWrites: true,
};

const MOST_LIMITS_IN_A_ROW = 5;

interface Reply {
  status: number;
  headers: Record<string, string | undefined>;
}

type Sender = <T>(method: string, what: string, send: () => Promise<T>) => Promise<T>;

/**
 * Makes a sender that waits out rate limits and repeats what is safe to repeat, which a POST is not.
 * The throttling plugin cannot do the waiting: it overlooks a `retry-after` in other words than GitHub.com's.
 */
export function retryingSender(
  connection: Connection,
  policy: RetryPolicy,
  signal?: AbortSignal,
): Sender {
  const { server } = connection;
  let waitedMs = 0;
  return async (method, what, send) => {
    const pauses = method === "POST" ? [] : [...policy.retryMs];
    for (let limits = 0; ;) {
      try {
        return await send();
      } catch (error) {
        signal?.throwIfAborted();
        const { response, cause } = error as { response?: Reply; cause?: Error };
        const said = clip(foldSpace(messageOf(error).replace(/ - https?:\S+$/, "")), 200);
        const limitMs = response && limitWait(response, said, policy);
        if (limitMs !== undefined) {
          const isTooLong = waitedMs + limitMs > policy.totalLimitMs;
          if (isTooLong || ++limits > MOST_LIMITS_IN_A_ROW)
            throw rateLimited(server, what, limitMs);
          waitedMs += limitMs;
          await sleep(limitMs, undefined, { signal });
          continue;
        }
        if (response && !isPassing(response.status))
          throw refused(server, what, response.status, said);
        const pause = cause?.name === "TimeoutError" ? undefined : pauses.shift();
        if (pause === undefined) throw unavailable(connection, what, response?.status, said);
        await sleep(pause, undefined, { signal });
      }
    }
  };
}

// 501 is how some servers say that they lack an endpoint.
function isPassing(status: number): boolean {
  return status >= 500 && status !== 501;
}

function limitWait(
  { status, headers }: Reply,
  said: string,
  policy: RetryPolicy,
): number | undefined {
  if (status !== 403 && status !== 429) return undefined;
  const after = headers["retry-after"];
  if (after) {
    const ms = /^[\d.]+$/.test(after) ? Number(after) * 1000 : Date.parse(after) - Date.now();
    return Number.isNaN(ms) ? policy.limitMs : Math.max(ms, 0);
  }
  const reset = Number(headers["x-ratelimit-reset"]);
  if (headers["x-ratelimit-remaining"] === "0" && reset) {
    return Math.max(reset * 1000 - Date.now(), 0) + 1000;
  }
  return status === 429 || /rate limit|abuse/i.test(said) ? policy.limitMs : undefined;
}

function rateLimited(server: string, what: string, waitMs: number): TrackerError {
  return new TrackerError(
    "rate-limited",
    `${server}'s rate limit stopped ${what}.`,
    `Run it again in ${Math.max(1, Math.ceil(waitMs / 60_000))} min.`,
  );
}

const REMEDIES: Record<number, string> = {
  401: "The token is wrong or has expired: replace it.",
  403: "Give the token permission for this.",
  404: "Check the repository's name and GITHUB_API_URL, and that the token has access.",
  410: "If issues are disabled, turn them on in the repository's settings.",
};

// A proxy or the web site answers with a whole page, and Gitea sometimes with nothing.
function answer(status: number, said: string): string {
  return !said || said.startsWith("<") ? String(status) : `${status}: ${said}`;
}

function refused(server: string, what: string, status: number, said: string): TrackerError {
  const remedy = REMEDIES[status] ?? `Fix what ${server} names, and run it again.`;
  return new TrackerError(
    "refused",
    `${server} refused ${what} (${answer(status, said)}).`,
    remedy,
    status,
  );
}

function unavailable(
  { server, apiUrl }: Connection,
  what: string,
  status: number | undefined,
  said: string,
): TrackerError {
  const problem = status
    ? `${server} failed on ${what} (${answer(status, said)}).`
    : `${server} could not be reached at ${new URL(apiUrl).origin} for ${what} (${said}).`;
  return new TrackerError("unavailable", problem, TRY_AGAIN, status);
}
