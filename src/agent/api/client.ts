import { Console } from "node:console";
import { setTimeout } from "node:timers/promises";
import Anthropic, { APIConnectionError, APIError } from "@anthropic-ai/sdk";
import { MessageStream } from "@anthropic-ai/sdk/lib/MessageStream";
import { messageOf } from "../../domain/errors.js";
import { isObject } from "../../domain/json.js";
import type { TokenUsage } from "../../domain/result.js";
import { clip, foldSpace } from "../../domain/text.js";
import { proxiedFetch } from "../../tracker/proxy.js";
import { AgentFailure } from "./failure.js";

// Until a reply starts. From then on, only the budget's time limits it.
const REQUEST_MS = 5 * 60_000;
const RETRIES = 2;
const RETRY_MS = 500;
const LONGEST_WAIT_S = 60;

export type Request = Anthropic.MessageCreateParamsNonStreaming;

export interface Reply {
  content: Anthropic.ContentBlock[];
  stopReason: Anthropic.StopReason | null;
  usage: TokenUsage;
}

/** Sends one request. Throws an `AgentFailure`, or the signal's reason. */
export type Send = (request: Request, signal: AbortSignal) => Promise<Reply>;

export async function connect(env: NodeJS.ProcessEnv): Promise<Send> {
  const apiKey = env.ANTHROPIC_API_KEY?.trim();
  // Without a key of its own the SDK would look for other credentials on the machine.
  if (!apiKey) {
    throw new AgentFailure(
      "--agent needs an API key, and ANTHROPIC_API_KEY is not set.",
      "Set it, or have your coding assistant judge the rule with `harness-gc brief` and `harness-gc submit`.",
    );
  }
  const client = new Anthropic({
    apiKey,
    baseURL: env.ANTHROPIC_BASE_URL || null,
    timeout: REQUEST_MS,
    maxRetries: RETRIES,
    fetch: withoutLongWaits(await proxiedFetch(env)),
    // Standard output is for the report.
    logger: new Console(process.stderr),
  });
  return async (request, signal) => {
    try {
      return toReply(await streamed(client, request, signal));
    } catch (error) {
      signal.throwIfAborted();
      throw error instanceof AgentFailure ? error : failureOf(error);
    }
  };
}

/** The SDK retries a request that is refused. A stream that breaks once it has begun is retried here. */
async function streamed(
  client: Anthropic,
  request: Request,
  signal: AbortSignal,
): Promise<Partial<Anthropic.Message> | undefined> {
  for (let retries = 0; ; retries++) {
    const { data, response } = await client.messages
      .create({ ...request, stream: true }, { signal })
      .withResponse();
    // Some gateways answer with the whole message.
    if (!response.headers.get("content-type")?.includes("event-stream")) {
      return (await response.json().catch(() => undefined)) as Anthropic.Message | undefined;
    }
    try {
      return await MessageStream.fromReadableStream(data.toReadableStream()).finalMessage();
    } catch (error) {
      if (signal.aborted || retries === RETRIES) throw error;
      await setTimeout(RETRY_MS * 2 ** retries, undefined, { signal });
    }
  }
}

// The SDK would sleep through any retry-after, even one of hours.
const withoutLongWaits =
  (send: typeof fetch): typeof fetch =>
  async (url, init) => {
    const response = await send(url, init);
    const after = response.headers.get("retry-after") ?? "0";
    const seconds = Number(after) || (Date.parse(after) - Date.now()) / 1000;
    if (response.ok || !(seconds > LONGEST_WAIT_S)) return response;
    const headers = new Headers(response.headers);
    headers.set("x-should-retry", "false");
    return new Response(response.body, { status: response.status, headers });
  };

// Gateways and other servers leave out parts that the SDK's types promise.
function toReply(message: Partial<Anthropic.Message> | undefined): Reply {
  if (!Array.isArray(message?.content) || !message.content.every(isObject)) {
    throw new AgentFailure("The server's reply is not a Messages API message.", CHECK_URL);
  }
  const tokens = (value: unknown): number => (typeof value === "number" && value > 0 ? value : 0);
  const usage = {
    inputTokens: tokens(message.usage?.input_tokens),
    outputTokens: tokens(message.usage?.output_tokens),
    cacheReadTokens: tokens(message.usage?.cache_read_input_tokens),
    cacheWriteTokens: tokens(message.usage?.cache_creation_input_tokens),
  };
  return { content: message.content, stopReason: message.stop_reason ?? null, usage };
}

const CHECK_URL = "Check ANTHROPIC_BASE_URL and the network.";

const REMEDIES: Record<number, string> = {
  400: "Check --model, and that the server takes Messages API requests with tools.",
  401: "Check ANTHROPIC_API_KEY.",
  402: "Check the account's billing.",
  403: "Check that the key may use this model.",
  404: "Check --model and ANTHROPIC_BASE_URL.",
  413: "Narrow the rule with Paths.",
  429: "Run it again later, or raise the account's rate or spending limit.",
};

function failureOf(error: unknown): AgentFailure {
  const status: unknown = error instanceof APIError && error.status;
  if (error instanceof APIError && typeof status === "number") {
    const body: unknown = error.error;
    const said = isObject(body) && isObject(body.error) ? body.error : undefined;
    const cause = said ? `${String(said.type)}: ${String(said.message)}` : error.message;
    return new AgentFailure(
      `The model's API answered ${status} (${clip(foldSpace(cause), 300)}).`,
      REMEDIES[status] ?? "Run it again later.",
    );
  }
  const problem = error instanceof APIConnectionError ? "could not be reached" : "failed";
  const cause = clip(foldSpace(messageOf(error)), 300).replace(/\.$/, "");
  return new AgentFailure(`The model's API ${problem} (${cause}).`, CHECK_URL);
}
