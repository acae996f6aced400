// Usage: node claude-session.mjs TOOL-CALLS-AS-JSON PROGRAM ARGUMENTS…
// Runs Claude Code, or a program that starts it, against a loopback model that makes those calls in turn, and prints what each side said.
// Both are in one process tree because they share a network namespace that has no way out.
import { execFile } from "node:child_process";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";

const [script, program, ...args] = process.argv.slice(2);
const calls = JSON.parse(script);
const requests = [];

const server = createServer(async (request, response) => {
  const body = await text(request);
  if (!/^\/v1\/messages(\?|$)/.test(request.url)) return response.writeHead(404).end();
  const { model, messages, tools = [] } = JSON.parse(body);
  requests.push(messages);
  const call = tools.length > 0 && calls.shift();
  const [block, delta] = call
    ? [
        { type: "tool_use", id: `toolu_${requests.length}`, name: call.name, input: {} },
        { type: "input_json_delta", partial_json: JSON.stringify(call.input) },
      ]
    : [
        { type: "text", text: "" },
        { type: "text_delta", text: "Done." },
      ];
  const usage = { input_tokens: 1, output_tokens: 1 };
  const message = { id: `msg_${requests.length}`, type: "message", role: "assistant", model };
  response.writeHead(200, { "content-type": "text/event-stream" });
  for (const event of [
    { type: "message_start", message: { ...message, content: [], usage } },
    { type: "content_block_start", index: 0, content_block: block },
    { type: "content_block_delta", index: 0, delta },
    { type: "content_block_stop", index: 0 },
    { type: "message_delta", delta: { stop_reason: call ? "tool_use" : "end_turn" }, usage },
    { type: "message_stop" },
  ]) {
    response.write(`event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);
  }
  response.end();
});

server.listen(0, "127.0.0.1", () => {
  const env = { ...process.env, ANTHROPIC_BASE_URL: `http://127.0.0.1:${server.address().port}` };
  execFile(program, args, { env, maxBuffer: 2 ** 28 }, (error, stdout, stderr) => {
    const failure = error && `${error.message}\n${stdout}\n${stderr}`;
    console.log(JSON.stringify({ failure, stdout, sent: JSON.stringify(requests) }));
    server.closeAllConnections();
    server.close();
  }).stdin.end();
});
