import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { Agent, getAgent } from "@npmcli/agent";
import registryFetch from "npm-registry-fetch";
import getAuth from "npm-registry-fetch/lib/auth.js";
import pLimit from "p-limit";
import { codeOf } from "../../domain/errors.js";
import { isObject } from "../../domain/json.js";
import { VERSION } from "../../domain/version.js";
import { tableAt, textsOf } from "./loose.js";

const CONNECT_MS = 3000;
// OSV gives a batch 35 s.
const ANSWER_MS = 40_000;
const AT_ONCE = 8;
const FAILURES_IN_A_ROW = 24;
const LONGEST_WAIT_SECONDS = 5;
const LARGEST_ANSWER_BYTES = 64 * 1024 * 1024;

export type Answer = Record<string, unknown> | "not-found" | "failed";

/** A JSON service, asked a few things at a time, and left alone once it is seen to be down. */
export class Service {
  readonly name: string;
  /** Why the last request that failed did so. */
  failure: string | undefined;
  readonly #url: string;
  readonly #options: Record<string, unknown>;
  readonly #signal: AbortSignal;
  readonly #limit = pLimit(AT_ONCE);
  readonly #givenUp = new AbortController();
  #isHeard = false;
  #hasAnswered = false;
  #agent: Agent | undefined;
  #failures = 0;

  /** `options` are those of npm's library, which brings proxy support to all three services. */
  constructor(
    name: string,
    url: string,
    signal: AbortSignal,
    options: Record<string, unknown> = {},
  ) {
    this.name = name;
    this.#url = url.replace(/\/$/, "");
    this.#signal = signal;
    this.#options = options;
  }

  /** It was asked, and gave nothing of use. */
  get isDown(): boolean {
    return this.failure !== undefined && !this.#hasAnswered;
  }

  /** A GET, or with a body a POST. It throws only when the run is stopped. */
  ask(path: string, body?: object): Promise<Answer> {
    return this.#limit(async () => {
      for (let isRetry = false; !this.#givenUp.signal.aborted; isRetry = true) {
        try {
          const answer = await this.#request(path, body);
          this.#hasAnswered = true;
          this.#failures = 0;
          return answer;
        } catch (error) {
          this.#signal.throwIfAborted();
          const status = Number(tableAt(error).statusCode);
          this.#isHeard ||= status > 0;
          if (status === 404 && !body) return "not-found";
          const wait = this.#isHeard && !isRetry ? retryDelay(error, status) : undefined;
          if (wait === undefined) return this.#fail(causeOf(error, status));
          await sleep(wait, undefined, { signal: this.#signal });
        }
      }
      return "failed";
    });
  }

  #fail(cause: string): "failed" {
    if (!this.#givenUp.signal.aborted) this.failure = cause;
    if (!this.#isHeard || ++this.#failures >= FAILURES_IN_A_ROW) this.#givenUp.abort();
    return "failed";
  }

  async #request(path: string, body: object | undefined): Promise<Record<string, unknown>> {
    const url = URL.parse(this.#url + path);
    if (!url?.protocol.startsWith("http") || this.#url.includes("${"))
      throw new UnusableAnswer("its URL is not valid");
    const stop = new AbortController();
    const abort = (): void => stop.abort();
    const timer = setTimeout(abort, ANSWER_MS);
    try {
      const response = await registryFetch(url.href, {
        ...this.#options,
        ...(body && { method: "POST", body }),
        agent: (this.#agent ??= connectingAgent(url, this.#options, this.#givenUp.signal)),
        timeout: ANSWER_MS,
        userAgent: `harness-gc/${VERSION}`,
        retry: { retries: 0 },
        signal: AbortSignal.any([this.#signal, stop.signal]),
      });
      this.#isHeard = true;
      return await readObject(response.body as AsyncIterable<Buffer>);
    } catch (error) {
      abort();
      throw error;
    } finally {
      clearTimeout(timer);
    }
  }
}

/** The agent that npm's library would make, with a time limit on connecting. `signal` ends its sockets. */
function connectingAgent(url: URL, npm: Record<string, unknown>, signal: AbortSignal): Agent {
  const isLoopback = /^(localhost|127\.[\d.]+)$/.test(url.hostname);
  const route = { proxy: npm.httpsProxy || npm.proxy, noProxy: npm.noProxy };
  const { cert, key } = getAuth(url.href, npm);
  setMaxListeners(0, signal);
  return new Agent({
    proxy: isLoopback ? undefined : getAgent(url.href, route).proxy.url,
    ca: npm.ca,
    cert: cert || npm.cert,
    key: key || npm.key,
    localAddress: npm.localAddress,
    ...(npm.strictSSL === false && { rejectUnauthorized: false }),
    timeouts: { connection: CONNECT_MS },
    signal,
  });
}

class UnusableAnswer extends Error {}

async function readObject(body: AsyncIterable<Buffer>): Promise<Record<string, unknown>> {
  const parts: Buffer[] = [];
  let size = 0;
  for await (const part of body) {
    size += part.length;
    if (size > LARGEST_ANSWER_BYTES) throw new UnusableAnswer("its answer is over 64 MiB");
    parts.push(part);
  }
  const data: unknown = JSON.parse(Buffer.concat(parts).toString());
  if (!isObject(data)) throw new UnusableAnswer("its answer is no JSON object");
  return data;
}

/** How long to wait before one more try, where that may help. */
function retryDelay(error: unknown, status: number): number | undefined {
  if (status !== 429 && !(status >= 500) && codeOf(error) !== "ECONNRESET") return undefined;
  const seconds = Number(textsOf(tableAt(error, "headers")["retry-after"])[0] ?? 0.2);
  return seconds <= LONGEST_WAIT_SECONDS ? seconds * 1000 : undefined;
}

/** Never the library's message, which quotes the URL and any password in it. */
function causeOf(error: unknown, status: number): string {
  if (status === 401) return "HTTP 401: it wants a token, which for a registry goes in ~/.npmrc";
  if (status) return `HTTP ${status}`;
  if (error instanceof UnusableAnswer) return error.message;
  if (error instanceof SyntaxError) return "its answer is not JSON";
  if (tableAt(error).name === "AbortError") return "no answer in time";
  if (codeOf(error) === "ECONNECTIONTIMEOUT") return "no connection in time";
  return codeOf(error) ?? "the request failed";
}
