import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { connect } from "../../src/tracker/client.js";
import { readRepository } from "../../src/tracker/github/repository.js";
import { proxiedFetch } from "../../src/tracker/proxy.js";

/** Answers every request with its own name, and refuses every tunnel. */
async function server(name: string, host = "127.0.0.1") {
  const asked: string[] = [];
  const http = createServer(({ url }, response) => (asked.push(url), response.end(name)));
  http.on("connect", ({ url }, socket) => (asked.push(url), socket.end("HTTP/1.1 403 No\r\n\r\n")));
  await new Promise<void>((resolve) => http.listen(0, host, resolve));
  onTestFinished(() => void http.close().closeAllConnections());
  const address = `${host}:${http.address().port}`;
  return { asked, address, url: `http://${address}` };
}

test("GitHub is asked through HTTPS_PROXY", async () => {
  const [proxy, target] = [await server("proxy"), await server("target", "127.0.0.2")];
  const env = {
    GITHUB_API_URL: `https://${target.address}`,
    GITHUB_REPOSITORY: "org/app",
    GITHUB_TOKEN: "dummy",
    HTTPS_PROXY: proxy.url,
  };
  const github = await connect({ env, retry: { retryMs: [] } });
  await expect(readRepository(github)).rejects.toMatchObject({ fault: "unavailable" });
  expect([proxy.asked, target.asked]).toEqual([[target.address], []]);
});

test.each([
  ["127.0.0.2", "", "proxy"],
  ["127.0.0.2", "example.com, 127.0.0.2", "target"],
  ["127.0.0.2", "*", "target"],
  ["127.0.0.1", "", "target"],
])("a request to %s with NO_PROXY=%j reaches the %s", async (host, NO_PROXY, expected) => {
  const [proxy, target] = [await server("proxy"), await server("target", host)];
  const send = await proxiedFetch({ http_proxy: proxy.address, NO_PROXY });
  expect(await (await send(target.url)).text()).toBe(expected);
});

test("a proxy that cannot be used is named, and its password is not", async () => {
  await expect(proxiedFetch({ HTTPS_PROXY: "ftp://me:hunter2@127.0.0.1" })).rejects.toThrow(
    /^HTTPS_PROXY is not an http or https address\.$/,
  );
});
