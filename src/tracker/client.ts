import type { Octokit } from "@octokit/rest";
import { VERSION } from "../domain/version.js";
import { proxiedFetch } from "./proxy.js";
import { type Connection, findConnection, type Whereabouts } from "./connection.js";
import { unreadableReply } from "./errors.js";
import { RETRY_POLICY, type RetryPolicy, retryingSender } from "./retry.js";

export interface Client extends Connection {
  /** Every failure of its requests is a TrackerError. */
  octokit: Octokit;
  /** To spread into a request's parameters. */
  repo: { owner: string; repo: string };
}

export interface ConnectOptions extends Whereabouts {
  signal?: AbortSignal;
  retry?: Partial<RetryPolicy>;
}

// Only GitHub's own service asks that writes be spaced. Any other server's limits are obeyed when it states them.
const HOSTED = /^api\.(github\.com|.+\.ghe\.com)$/;

/** A client for the repository that the environment or the remote names. Octokit loads only once there is a token. */
export async function connect({ signal, ...options }: ConnectOptions): Promise<Client> {
  const connection = await findConnection(options);
  const [{ Octokit }, { throttling }] = await Promise.all([
    import("@octokit/rest"),
    import("@octokit/plugin-throttling"),
  ]);
  const throttleWrites = HOSTED.test(new URL(connection.apiUrl).hostname);
  const policy = { ...RETRY_POLICY, throttleWrites, ...options.retry };
  const fetch = boundedFetch(await proxiedFetch(options.env), policy.timeoutMs, signal);
  const ignore = (): void => undefined;
  const octokit = new (Octokit.plugin(throttling))({
    auth: connection.token,
    baseUrl: connection.apiUrl,
    userAgent: `harness-gc/${VERSION}`,
    log: { debug: ignore, info: ignore, warn: ignore, error: ignore },
    request: { fetch, log: { warn: ignore } },
    throttle: policy.throttleWrites
      ? { onRateLimit: ignore, onSecondaryRateLimit: ignore }
      : { enabled: false },
  });
  const send = retryingSender(connection, policy, signal);
  octokit.hook.wrap("request", (request, endpoint) => {
    const { pathname } = new URL(octokit.request.endpoint(endpoint).url);
    return send(endpoint.method, `${endpoint.method} ${pathname}`, async () => request(endpoint));
  });
  const [owner = "", repo = ""] = connection.repository.split("/");
  return { ...connection, octokit, repo: { owner, repo } };
}

// The body is read here because Octokit takes one that was cut short for an empty answer.
function boundedFetch(
  send: typeof fetch,
  timeoutMs: number,
  outer: AbortSignal | undefined,
): typeof fetch {
  return async (url, init) => {
    const deadline = new AbortController();
    const late = new DOMException(`no answer in ${timeoutMs / 1000} s`, "TimeoutError");
    const timer = setTimeout(() => deadline.abort(late), timeoutMs);
    try {
      const signal = outer ? AbortSignal.any([outer, deadline.signal]) : deadline.signal;
      const response = await send(url, { ...init, signal });
      const body = await response.arrayBuffer();
      return new Response(body.byteLength > 0 ? body : null, response);
    } finally {
      clearTimeout(timer);
    }
  };
}

export interface Page {
  items: unknown[];
  isLast: boolean;
  /** Lists from this page on. */
  query: Record<string, string>;
}

/** Each page of a list. Only the query of a `next` link is used, so no link can lead the token elsewhere. */
export async function* pages(
  client: Client,
  path: string,
  query: Record<string, string> = {},
): AsyncGenerator<Page> {
  const asked = new Set<string>();
  let next: Record<string, string> | undefined = {};
  while (next) {
    const current: Record<string, string> = { per_page: "100", ...query, ...next };
    const search = new URLSearchParams(current).toString();
    if (asked.has(search)) throw unreadableReply("a list with an end");
    asked.add(search);
    const reply = await client.octokit.request(`GET /repos/${client.repository}/${path}?${search}`);
    if (!Array.isArray(reply.data)) throw unreadableReply("a list");
    const link = /<[^<>?]*\?([^<>]*)>;\s*rel="next"/.exec(reply.headers.link ?? "")?.[1];
    next = link === undefined ? undefined : Object.fromEntries(new URLSearchParams(link));
    yield { items: reply.data, isLast: !next, query: current };
  }
}
