import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { describe, expect, onTestFinished, test } from "vitest";
import { type AgentSettings, type Caps, DEFAULT_SETTINGS } from "../../src/agent/settings.js";
import { dependsOnDate } from "../../src/agent/verdict-cache.js";
import { newRule } from "../../src/domain/rule.js";
import { apiJudge } from "../../src/engine/agent/api.js";
import { claim, contextOf, type Setup, TOKEN } from "../agent/support.js";
import { loopback } from "../support/loopback.js";
import { apiError, call, faultIn, messagesServer, prose, verdict } from "../support/messages.js";
import { gitRepo, type TestRepo } from "../support/repo.js";

const FILES = {
  "README.md": "# App\n\nIt retries three times.\n",
  "retry.js": "const tries = 5;\n",
};
const TRUE = claim({
  quote: "three times",
  line: 1,
  because: { path: "retry.js", quote: "tries" },
});
const FALSE = claim({
  path: "retry.js",
  quote: "tries = 4",
  message: "Invented.",
  because: { path: "README.md", quote: "three" },
});
const read = () => call(["read_file", { path: "README.md" }]);

type Server = Awaited<ReturnType<typeof messagesServer>>;

function capped(perRule: Partial<Caps>, perRun: Partial<Caps> = {}): AgentSettings {
  return {
    ...DEFAULT_SETTINGS,
    perRule: { ...DEFAULT_SETTINGS.perRule, ...perRule },
    perRun: { ...DEFAULT_SETTINGS.perRun, ...perRun },
  };
}

async function judged(
  server: Server,
  {
    repo = gitRepo(FILES),
    judge = apiJudge(DEFAULT_SETTINGS),
    ...setup
  }: Setup & { repo?: TestRepo; judge?: ReturnType<typeof apiJudge> } = {},
) {
  return judge(await contextOf(repo, { env: server.env, ...setup }), setup.proved);
}

function failure(cause: RegExp) {
  return { status: "unknown", reason: "agent-failed", detail: expect.stringMatching(cause) };
}

test("the model reads, gives a verdict, and its tokens are counted", async () => {
  const thought = { type: "thinking", thinking: "Compare them.", signature: "sig" };
  const looks = call(["read_file", { path: "retry.js" }], ["search", { pattern: "retries" }]);
  const usage = {
    input_tokens: 1,
    output_tokens: 2,
    cache_read_input_tokens: 30,
    cache_creation_input_tokens: 40,
  };
  const server = await messagesServer(
    { ...looks, content: [thought, { type: "text", text: "" }, ...looks.content] },
    { ...verdict([TRUE], { notChecked: [{ message: "The wiki." }] }), usage },
  );
  expect(await judged(server)).toMatchObject({
    outcome: {
      status: "ran",
      observations: [{ path: "README.md", line: 3 }],
      gaps: [{ message: "The wiki." }, { path: "README.md" }],
    },
    judgement: {
      via: "api",
      model: DEFAULT_SETTINGS.model,
      usage: { inputTokens: 101, outputTokens: 22, cacheReadTokens: 30, cacheWriteTokens: 40 },
    },
    rejected: [],
  });
  expect(server.said(1).map(({ content }) => content)).toEqual([
    "1\tconst tries = 5;",
    "README.md:3:It retries three times.",
  ]);
  const [, second] = server.requests;
  expect(second.messages[1].content[0]).toEqual(thought);
  expect(second.tool_choice).toEqual({ type: "auto" });
  expect([second.system[0], server.said(1)[1]].every((block) => block.cache_control)).toBe(true);
});

test("the reply is streamed, with room for thinking, and a whole one is read too", async () => {
  const server = await messagesServer({ status: 200, body: verdict([TRUE]) });
  expect((await judged(server)).outcome.observations).toHaveLength(1);
  expect(server.requests[0]).toMatchObject({ stream: true, max_tokens: 64_000 });
});

test("the model is reached through HTTPS_PROXY", async () => {
  const tunnels: unknown[] = [];
  const proxy = createServer().on("connect", (request, socket) => {
    tunnels.push(request.url);
    socket.end("HTTP/1.1 403 Forbidden\r\n\r\n");
  });
  await new Promise<void>((resolve) => proxy.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => void proxy.close());
  const server = await messagesServer(verdict([]));
  const HTTPS_PROXY = `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`;
  const env = { ...server.env, HTTPS_PROXY, ANTHROPIC_BASE_URL: "https://model.invalid" };
  expect((await judged(server, { env })).outcome).toMatchObject(failure(/could not be reached/));
  expect(tunnels).toContain("model.invalid:443");
});

test("the server does reject a conversation that skips a tool's result", async () => {
  const server = await messagesServer(read, verdict([]));
  await judged(server);
  const [, request] = server.requests;
  request.messages[2].content = [{ type: "text", text: "Go on." }];
  expect(faultIn(request)).toMatch(/tool_result/);
});

test("a line that is cut inside an emoji is still sent", async () => {
  const repo = gitRepo({ "a.txt": `x${"😀".repeat(400)}\n` });
  const server = await messagesServer(call(["search", { pattern: "x" }]), verdict([]));
  expect((await judged(server, { repo })).outcome.status).toBe("ran");
});

describe("without a verdict the rule is unknown", () => {
  const cutOff = (stop_reason: string) => ({ ...verdict([]), stop_reason });
  test.each([
    ["prose", prose("All fine."), /prose/, 2],
    ["silence", prose(""), /not at all/, 2],
    ["a refusal", prose("No.", "refusal"), /refused/, 1],
    ["truncation", cutOff("max_tokens"), /truncated/, 1],
    ["a full context", cutOff("model_context_window_exceeded"), /context window/, 1],
    ["a failed schema", cutOff("schema_enforcement_failed"), /schemas/, 1],
    ["a malformed verdict", () => call(["submit_verdict", { ok: true }]), /malformed: findings/, 2],
    ["401", apiError(401, "authentication_error"), /401 \(authentication_error/, 1],
    ["429", apiError(429, "rate_limit_error"), /429/, 3],
    ["429 for an hour", apiError(429, "rate_limit_error", { "retry-after": "3600" }), /429/, 1],
    ["529", apiError(529, "overloaded_error"), /529/, 3],
    ["a page that is no message", { status: 200, body: "Welcome" }, /not a Messages API/, 1],
  ])("%s", async (_, step, cause, requests) => {
    const server = await messagesServer(step);
    expect((await judged(server)).outcome).toMatchObject(failure(cause));
    expect(server.requests).toHaveLength(requests);
  });

  test("no key, whatever other credentials there are", async () => {
    const server = await messagesServer(verdict([]));
    const env = {
      ...server.env,
      ANTHROPIC_API_KEY: "",
      ANTHROPIC_AUTH_TOKEN: server.env.ANTHROPIC_API_KEY,
    };
    expect((await judged(server, { env })).outcome).toMatchObject(
      failure(/ANTHROPIC_API_KEY is not set/),
    );
    expect(server.requests).toEqual([]);
  });

  test("a connection that is cut", async () => {
    const server = await messagesServer(verdict([]));
    const url = await loopback((_request, _body, response) => response.destroy());
    const env = { ...server.env, ANTHROPIC_BASE_URL: url };
    expect((await judged(server, { env })).outcome).toMatchObject(failure(/could not be reached/));
  });

  test("the rule's own Timeout", async () => {
    const clock = new AbortController();
    const server = await messagesServer(() => (clock.abort(), "hang"));
    expect((await judged(server, { signal: clock.signal })).outcome).toMatchObject(
      failure(/time ran out/),
    );
  });
});

test.each([
  ["prose", prose("Looks stale.")],
  ["silence", prose("")],
  ["an overload within the stream", { ...verdict([]), breaks: "error" }],
  ["a stream that ends early", { ...verdict([]), breaks: "cut" }],
  ["an overload", apiError(529, "overloaded_error")],
  ["a malformed verdict", call(["submit_verdict", { findings: "none" }])],
])("one slip, %s, is recovered from", async (_, slip) => {
  const { outcome } = await judged(await messagesServer(slip, verdict([TRUE])));
  expect(outcome.observations).toHaveLength(1);
});

describe("fixing", () => {
  test("a fixed claim is accepted, beside those that were sound", async () => {
    const server = await messagesServer(
      verdict([TRUE, FALSE]),
      read,
      verdict([{ ...FALSE, quote: "tries = 5" }]),
    );
    expect(await judged(server)).toMatchObject({
      outcome: { observations: [{}, {}] },
      rejected: [],
    });
    expect(server.said(1)[0].content).toContain("The quote is not in retry.js");
  });

  test("there is one chance", async () => {
    const server = await messagesServer(() => verdict([FALSE]));
    expect(await judged(server)).toMatchObject({
      outcome: failure(/none could be verified/),
      rejected: [{ path: "retry.js", message: "Invented." }],
    });
    expect(server.requests).toHaveLength(2);
  });

  test("a retry stands in for one claim, and the others stay rejected", async () => {
    const other = { ...FALSE, quote: "tries = 6", message: "Also invented." };
    const server = await messagesServer(
      verdict([FALSE, other]),
      verdict([{ ...other, quote: "tries = 5" }]),
    );
    expect(await judged(server)).toMatchObject({
      outcome: { observations: [{ message: "Also invented." }] },
      rejected: [{ message: "Invented." }],
    });
  });

  test("withdrawing every claim is not clean", async () => {
    const { outcome, rejected } = await judged(await messagesServer(verdict([FALSE]), verdict([])));
    expect([outcome.status, rejected.length]).toEqual(["unknown", 1]);
  });

  test("a fix that fails keeps what was verified", async () => {
    const server = await messagesServer(
      verdict([TRUE, FALSE]),
      apiError(401, "authentication_error"),
    );
    expect(await judged(server)).toMatchObject({
      outcome: { status: "ran", observations: [{ line: 3 }] },
      rejected: [{}],
    });
  });
});

describe("caps", () => {
  test("turns end a model that only reads, after a warning", async () => {
    const server = await messagesServer(read);
    const { outcome, judgement } = await judged(server, { judge: apiJudge(capped({ turns: 3 })) });
    expect(outcome).toMatchObject({
      ...failure(/rule's budget of 3 turns/),
      remedy: expect.stringContaining("--max-turns"),
    });
    expect(
      server.requests.map((_, turn) => /last turn/.test(JSON.stringify(server.said(turn)))),
    ).toEqual([false, false, true]);
    expect(judgement.usage?.inputTokens).toBe(300);
  });

  test("a verdict on the last turn is partial, and is not kept for next time", async () => {
    const server = await messagesServer(read, () => verdict([]));
    const repo = gitRepo(FILES);
    const { outcome } = await judged(server, { repo, judge: apiJudge(capped({ turns: 2 })) });
    expect(outcome.gaps).toEqual([{ message: expect.stringContaining("conclude early") }]);
    expect((await judged(server, { repo })).outcome.gaps).toEqual([]);
  });

  test("tokens stop a request that cannot be paid for", async () => {
    const server = await messagesServer(() => ({ ...read(), usage: { input_tokens: 30_000 } }));
    const { outcome } = await judged(server, { judge: apiJudge(capped({ tokens: 70_000 })) });
    expect(outcome).toMatchObject(failure(/70000 tokens/));
    expect(server.requests).toHaveLength(2);
  });

  test.each([
    [{ turns: 1 }, /run's budget of 1 turn/],
    [{ tokens: 50_000 }, /run's budget of 50000 tokens/],
  ])("the run's %j is shared by its rules", async (perRun, cause) => {
    const server = await messagesServer({ ...verdict([]), usage: { input_tokens: 49_900 } });
    const judge = apiJudge(capped({}, perRun));
    expect((await judged(server, { judge })).outcome.status).toBe("ran");
    expect((await judged(server, { judge })).outcome).toMatchObject(failure(cause));
    expect(server.requests).toHaveLength(1);
  });

  test("time ends a request that hangs, and then the run", async () => {
    const server = await messagesServer("hang");
    const judge = apiJudge(capped({ ms: 200 }, { ms: 300 }));
    expect((await judged(server, { judge })).outcome).toMatchObject(
      failure(/rule's budget of time/),
    );
    expect((await judged(server, { judge })).outcome).toMatchObject(
      failure(/run's budget of time/),
    );
  });

  test("Paths that match nothing cost nothing", async () => {
    const server = await messagesServer(verdict([]));
    const { outcome } = await judged(server, { rule: { paths: ["docs"] } });
    expect(outcome).toMatchObject({ status: "unknown", reason: "nothing-to-check" });
    expect(server.requests).toEqual([]);
  });
});

describe("a rule is not paid for twice", () => {
  test("unless its text, the tree or the model changed", async () => {
    const server = await messagesServer(read, () => verdict([TRUE]));
    const repo = gitRepo(FILES);
    const first = await judged(server, { repo });
    expect(await judged(server, { repo, now: "2026-09-01" })).toEqual({
      ...first,
      judgement: { via: "api", model: DEFAULT_SETTINGS.model, cached: true },
    });
    expect(server.requests).toHaveLength(2);

    await judged(server, { repo: repo.write({ "retry.js": "const tries = 6;\n" }) });
    await judged(server, { repo: repo.write({ "retry.js": "const tries = 7;\n" }) });
    await judged(server, { repo: repo.write({ "new.md": "" }) });
    await judged(server, { repo, rule: { text: "Reworded" } });
    await judged(server, { repo, judge: apiJudge({ ...DEFAULT_SETTINGS, model: "other" }) });
    expect(server.requests).toHaveLength(7);
  });

  test("or it depends on the date, and the day is another", async () => {
    const server = await messagesServer(read, () => verdict([]));
    const setup = { repo: gitRepo(FILES), rule: { whatItChecks: "Flags older than 30 days" } };
    for (const now of ["2026-06-30", "2026-06-30", "2026-07-01"])
      await judged(server, { ...setup, now });
    expect(server.requests).toHaveLength(3);
  });

  test.each([
    ["Whether any flag is past its expiry", true],
    ["Whether runbooks were reviewed this quarter", true],
    ["Whether a TODO outlived 90d", true],
    ["Whether dependencies have known vulnerabilities or are behind latest", true],
    ["Whether the README is up to date with the code", false],
    ["Whether docs name functions that no longer exist", false],
  ])("%s: %s", (whatItChecks, expected) => {
    expect(dependsOnDate(newRule({ name: "Rule", whatItChecks }))).toBe(expected);
  });

  test("a failure is never kept", async () => {
    const server = await messagesServer(prose("No.", "refusal"), verdict([]));
    const repo = gitRepo(FILES);
    await judged(server, { repo });
    expect((await judged(server, { repo })).outcome.status).toBe("ran");
  });
});

describe("open findings", () => {
  const briefed = (server: Server) => server.requests.at(-1)!.messages[0].content[0].text;

  test("are shown until a review that read their file leaves them out", async () => {
    const server = await messagesServer(verdict([TRUE]), verdict([]), read, () => verdict([]));
    const repo = gitRepo(FILES);
    const shown = [];
    for (const run of [1, 2, 3, 4]) {
      await judged(server, { repo: repo.write({ run: String(run) }) });
      shown.push(briefed(server)?.includes("It is out of date."));
    }
    expect(shown).toEqual([false, true, true, false]);
  });

  test("come from the tracker too, while their quote stands", async () => {
    const server = await messagesServer(verdict([]));
    const filed = [
      { path: "README.md", quote: "three times", message: `Still there. ${TOKEN}` },
      { path: "README.md", quote: "two times", message: "Fixed since." },
    ];
    await judged(server, {
      judge: apiJudge(DEFAULT_SETTINGS, async () => ({ findings: filed, reviews: [] })),
    });
    expect(briefed(server)).toContain(
      '"line":3,"quote":"three times","message":"Still there. [masked]"',
    );
    expect(briefed(server)).not.toContain("Fixed since.");
  });
});
