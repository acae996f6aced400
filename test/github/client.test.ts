import { expect, test } from "vitest";
import { connect, pages } from "../../src/tracker/client.js";
import { addComment } from "../../src/tracker/github/issues.js";
import { readRepository } from "../../src/tracker/github/repository.js";
import { type Handler, loopback, sendJson } from "../support/loopback.js";

async function client(handler: Handler, retry = {}) {
  const times: number[] = [];
  const url = await loopback((...call) => (times.push(performance.now()), handler(...call)));
  const env = { GITHUB_API_URL: url, GITHUB_REPOSITORY: "org/app", GITHUB_TOKEN: "dummy" };
  return { github: await connect({ env, retry: { retryMs: [5, 20], ...retry } }), times };
}

test.each([403, 429])("%i with retry-after is waited out, for a POST too", async (status) => {
  const { github, times } = await client((_, __, response) =>
    times.length === 1
      ? sendJson(response, status, {}, { "retry-after": "1" })
      : sendJson(response, 201, {}),
  );
  await addComment(github, 1, "Hello");
  expect(times[1] - times[0]).toBeGreaterThan(990);
});

test.each([
  { "retry-after": "3600" },
  {
    "x-ratelimit-remaining": "0",
    "x-ratelimit-reset": String(Math.ceil(Date.now() / 1000) + 3600),
  },
])("a wait of an hour is refused at once: %o", async (headers) => {
  const { github, times } = await client((_, __, response) => sendJson(response, 403, {}, headers));
  await expect(readRepository(github)).rejects.toMatchObject({ fault: "rate-limited" });
  expect(times).toHaveLength(1);
});

test("a read is tried three times, and a POST once", async () => {
  const { github, times } = await client((_, __, response) => sendJson(response, 502, {}));
  await expect(readRepository(github)).rejects.toMatchObject({ fault: "unavailable" });
  await expect(addComment(github, 1, "Hello")).rejects.toMatchObject({ fault: "unavailable" });
  expect(times).toHaveLength(4);
});

test("a refusal that comes as a web page is not quoted", async () => {
  const { github } = await client((_, __, response) =>
    response.writeHead(406, { "content-type": "text/html" }).end("<html>Sign in</html>"),
  );
  await expect(readRepository(github)).rejects.toThrow("refused GET /repos/org/app (406).");
});

test("a reply that never ends is given up", async () => {
  const { github } = await client((_, __, response) => response.write("{"), { timeoutMs: 200 });
  await expect(readRepository(github)).rejects.toThrow("no answer in 0.2 s");
});

test("writes are spaced when pacing is on", async () => {
  const { github, times } = await client((_, __, response) => sendJson(response, 201, {}), {
    throttleWrites: true,
  });
  const start = performance.now();
  await addComment(github, 1, "One");
  await addComment(github, 1, "Two");
  expect(times[1] - start).toBeGreaterThan(2900);
});

test("a next link gives the page but not the host", async () => {
  const strays = [];
  const other = await loopback(
    (request, _, response) => (strays.push(request.url), response.end()),
  );
  const { github } = await client(({ url }, _, response) =>
    url.includes("after=abc")
      ? sendJson(response, 200, [2])
      : sendJson(response, 200, [1], { link: `<${other}/issues?after=abc>; rel="next"` }),
  );
  const items = [];
  for await (const page of pages(github, "issues")) items.push(...page.items);
  expect([items, strays]).toEqual([[1, 2], []]);
});
