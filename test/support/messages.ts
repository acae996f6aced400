import type { ServerResponse } from "node:http";
import { loopback, sendJson } from "./loopback.js";

export interface Block {
  type: string;
  text?: string;
  id?: string;
  name?: string;
  input?: unknown;
  tool_use_id?: string;
  content?: string;
  is_error?: boolean;
  cache_control?: unknown;
}

export interface MessagesRequest {
  model: string;
  max_tokens: number;
  system: Block[];
  tools: { name: string; input_schema: { type: string } }[];
  tool_choice?: { type: string };
  stream?: boolean;
  messages: { role: string; content: Block[] }[];
}

export type Step =
  | {
      content: Block[];
      stop_reason: string;
      usage?: Record<string, number>;
      breaks?: "error" | "cut";
    }
  | { status: number; body?: unknown; headers?: Record<string, string> }
  | "hang";

export const DUMMY_KEY = "dummy-key-for-loopback";

let calls = 0;

/** A reply that calls tools, each given as its name and input. */
export function call(...tools: [name: string, input: unknown][]) {
  const content = tools.map(([name, input]) => {
    return { type: "tool_use", id: `toolu_${++calls}`, name, input };
  });
  return { content, stop_reason: "tool_use" };
}

export function verdict(findings: unknown[], rest = {}) {
  return call(["submit_verdict", { findings, ...rest }]);
}

export function prose(text: string, stop_reason = "end_turn") {
  return { content: [{ type: "text", text }], stop_reason };
}

export function apiError(status: number, type: string, headers = {}) {
  const body = { type: "error", error: { type, message: "Scripted failure" } };
  return { status, body, headers: { "retry-after-ms": "1", ...headers } };
}

/**
 * Serves the Messages API from a script, whose last step repeats. Like the real API it answers
 * 401 to a wrong key, and 400 to a malformed conversation.
 */
export async function messagesServer(...script: (Step | (() => Step))[]) {
  const requests: MessagesRequest[] = [];
  const url = await loopback((request, body, response) => {
    const refuse = (status: number, type: string, message: string) =>
      sendJson(response, status, { type: "error", error: { type, message } });
    if (request.url !== "/v1/messages") return refuse(404, "not_found_error", "No such route");
    if (request.headers.authorization !== `Bearer ${DUMMY_KEY}`) {
      return refuse(401, "authentication_error", "Invalid key");
    }
    const asked = JSON.parse(body.toString()) as MessagesRequest;
    const fault = faultIn(asked);
    if (fault) return refuse(400, "invalid_request_error", fault);

    const next = script[Math.min(requests.push(asked), script.length) - 1];
    const step = typeof next === "function" ? next() : next;
    if (step === "hang") return;
    if ("status" in step) return sendJson(response, step.status, step.body, step.headers);
    const usage = { input_tokens: 100, output_tokens: 20 };
    const message = { id: "msg_1", type: "message", role: "assistant", model: asked.model, usage };
    sendStream(response, { ...message, ...step });
  });
  return {
    requests,
    env: { ANTHROPIC_API_KEY: DUMMY_KEY, ANTHROPIC_BASE_URL: url },
    /** The blocks that the client added in its request number `index`, from 0. */
    said: (index: number) => requests.at(index)!.messages.at(-1)!.content,
  };
}

/** Sends a message as server-sent events, each block in pieces. One that `breaks` has no end. */
function sendStream(response: ServerResponse, { content, stop_reason, breaks, ...message }) {
  const send = (type: string, data = {}) =>
    response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...data })}\n\n`);
  response.writeHead(200, { "content-type": "text/event-stream" });
  send("message_start", { message: { ...message, content: [], stop_reason: null } });
  for (const [index, block] of content.entries()) {
    const isCall = block.type === "tool_use";
    const whole = isCall ? JSON.stringify(block.input) : block[block.type];
    const start = isCall ? { input: {} } : { [block.type]: "" };
    send("content_block_start", { index, content_block: { ...block, ...start } });
    for (const part of [whole.slice(0, 5), whole.slice(5)]) {
      const delta = isCall
        ? { type: "input_json_delta", partial_json: part }
        : { type: `${block.type}_delta`, [block.type]: part };
      send("content_block_delta", { index, delta });
    }
    send("content_block_stop", { index });
  }
  if (breaks === "error")
    send("error", { error: { type: "overloaded_error", message: "Overloaded" } });
  if (!breaks) {
    send("message_delta", { delta: { stop_reason }, usage: message.usage });
    send("message_stop");
  }
  response.end();
}

/** The first way in which a request breaks the API's rules. */
export function faultIn({ model, max_tokens, system, tools, messages, stream }: MessagesRequest) {
  if (!model || !(max_tokens >= 1)) return "model and max_tokens are required";
  if (!stream && max_tokens > 21_333) return "a reply of this length must be streamed";
  const isTool = ({ name, input_schema }: MessagesRequest["tools"][number]) =>
    /^[\w-]{1,64}$/.test(name) && input_schema.type === "object";
  if (!tools.every(isTool)) return "a tool is malformed";
  if (messages.length % 2 === 0) return "the last message must be the user's";

  const blocks = [...system, ...messages.flatMap(({ content }) => content)];
  if (blocks.filter((block) => block.cache_control).length > 4) return "over 4 cache breakpoints";
  if (blocks.some(({ type, text }) => type === "text" && !text?.trim())) return "empty text block";
  if (blocks.some((block) => block.is_error && !block.content)) return "empty error result";
  if (blocks.some(({ text, content }) => /\p{Cs}/u.test(text ?? content ?? ""))) {
    return "lone surrogate";
  }
  const ids = blocks.filter(({ type }) => type === "tool_use").map(({ id }) => id);
  if (new Set(ids).size < ids.length) return "tool_use ids must be unique";

  for (const [index, { role, content }] of messages.entries()) {
    if (role !== (index % 2 === 0 ? "user" : "assistant")) return "roles must alternate";
    if (content.length === 0) return "empty message";
    if (role === "assistant") continue;
    const before = messages[index - 1]?.content ?? [];
    const owed = before.filter(({ type }) => type === "tool_use").map(({ id }) => id);
    const results = content.filter(({ type }) => type === "tool_result");
    const leading = content.slice(0, owed.length).map((block) => block.tool_use_id);
    if (results.length !== owed.length || !owed.every((id) => leading.includes(id))) {
      return "each tool_use needs its tool_result at the start of the next message";
    }
  }
  return undefined;
}
