import { once } from "node:events";
import { createServer } from "node:net";
import { describe, expect, onTestFinished, test } from "vitest";
import { Service } from "../../../src/checks/dependency-currency/service.js";
import { check } from "../../../src/checks/dependency-currency/check.js";
import { runCheck } from "../../support/check.js";
import { sendJson } from "../../support/loopback.js";
import { plainFolder } from "../../support/repo.js";
import { json, osvWith, rated, record, services } from "./services.js";

const app = (dependencies: object) => ({ "package.json": json({ name: "app", dependencies }) });
const high = record("GHSA-1", "lodash", "4.17.21", {
  ...rated("HIGH"),
  aliases: ["CVE-2021-23337"],
});

describe("findings", () => {
  test("one finding holds every page of advisories, the worst severity, the last fix and the lag", async () => {
    const flaws = { "lodash@4.17.20": [record("GHSA-0", "lodash", "4.18.0", rated("LOW")), high] };
    const { run } = await services({ flaws, latest: { lodash: "6.0.0" } });
    expect((await run(app({ sound: "1.0.0", lodash: "4.17.20" }))).observations).toMatchObject([
      {
        subject: "npm:lodash",
        path: "package.json",
        line: 5,
        severity: "error",
        advisories: ["GHSA-0", "GHSA-1"],
        message:
          "lodash 4.17.20 has 2 known vulnerabilities: GHSA-1 (CVE-2021-23337, high), GHSA-0 (low). Fixed in 4.18.0. lodash 4.17.20 is 2 major versions behind the latest, 6.0.0.",
      },
    ]);
  });

  test.each([
    ["CRITICAL", "critical"],
    ["HIGH", "error"],
    ["MODERATE", "warning"],
    ["", "warning"],
    ["LOW", "info"],
  ])("an advisory rated %j is %s", async (rating, severity) => {
    const { run } = await services({
      flaws: { "a@1.0.0": [record("X-1", "a", undefined, rated(rating))] },
    });
    const { observations } = await run(app({ a: "1.0.0" }));
    expect(observations).toMatchObject([
      { severity, message: expect.stringContaining("No fixed version") },
    ]);
  });

  test("a transitive package stands at its lockfile entry, and is never behind", async () => {
    const { run, sent } = await services({ flaws: { "lodash@4.17.20": [high] } });
    const lock = json({ packages: { "node_modules/lodash": { version: "4.17.20" } } });
    const { observations } = await run({ ...app({}), "package-lock.json": lock });
    expect(observations).toMatchObject([{ path: "package-lock.json", line: 3 }]);
    expect(sent.registry).toEqual([]);
  });

  test("a package in two manifests is one finding, at its production use", async () => {
    const { run } = await services({ flaws: { "lodash@4.17.20": [high] } });
    const uses = { lodash: "4.17.20" };
    const { observations } = await run({
      "package.json": json({ devDependencies: uses }),
      "web/package.json": json({ dependencies: uses }),
    });
    expect(observations).toMatchObject([
      { path: "web/package.json", evidence: expect.stringContaining("(dev)") },
    ]);
  });

  test("Python, Go and Cargo are asked for in each service's own terms", async () => {
    const { run, sent } = await services({
      flaws: { "x.test/mod@1.2.0": [record("GO-1", "x.test/mod", "1.2.1", {}, "Go")] },
      latest: {
        "my-lib": "5.0",
        serde: "3.0.0",
        "x.test/mod": "v1.9.0",
        "x.test/mod/v3": "v3.1.0",
      },
    });
    const { observations } = await run({
      "requirements.txt": "My_Lib==2.0\n",
      "go.mod": "module app\ngo 1.22\nrequire x.test/mod v1.2.0\n",
      "Cargo.toml": '[dependencies]\nserde = "=1.0.0"\n',
    });
    expect(observations.map(({ remedy }) => remedy).sort()).toEqual([
      "Read the release notes and move to my-lib 5.0.",
      "Read the release notes and move to serde 3.0.0.",
      "Upgrade x.test/mod to v1.2.1 or later. Read the release notes and move to x.test/mod/v3 v3.1.0.",
    ]);
    expect(sent.deps).toContain("/v3/systems/pypi/packages/my-lib");
    expect(sent.osv[0]).toContain(
      '{"package":{"name":"my-lib","ecosystem":"PyPI"},"version":"2.0"}',
    );
  });
});

test.each([
  { wanted: "2.0.0", latest: "3.9.0", rule: {}, found: 0 },
  { wanted: "2.9.0", latest: "4.0.0", rule: {}, found: 1 },
  { wanted: "2.0.0", latest: "3.0.0", rule: { threshold: "0" }, found: 1 },
  { wanted: "2.0.0", latest: "4.0.0", rule: { threshold: "2 major versions" }, found: 0 },
  { wanted: "2.0.0", latest: "5.0.0", rule: { threshold: "2" }, found: 1 },
  {
    wanted: "2.0.0",
    latest: "5.0.0",
    rule: { whatItChecks: "more than three major versions behind" },
    found: 0,
  },
  {
    wanted: "2.0.0",
    latest: "4.0.0",
    rule: { whatItChecks: "2 or more major versions behind" },
    found: 1,
  },
  { wanted: "2020.1.0", latest: "2026.1.0", rule: {}, found: 0 },
  { wanted: "^2.0.0", latest: "4.0.0", rule: {}, found: 1 },
  { wanted: "^2.0.0 || ^3.0.0", latest: "4.0.0", rule: {}, found: 0 },
  { wanted: ">=1", latest: "9.0.0", rule: {}, found: 0 },
])("$wanted against $latest with $rule gives $found", async ({ wanted, latest, rule, found }) => {
  const { run } = await services({ latest: { a: latest } });
  expect((await run(app({ a: wanted }), rule)).observations).toHaveLength(found);
});

test("a Threshold that is no number is refused", async () => {
  const { run } = await services();
  await expect(run(app({}), { threshold: "30 days" })).rejects.toThrow(
    "no number of major versions",
  );
});

describe("what was not checked", () => {
  test("unpinned dependencies, other ecosystems and damaged files are gaps on their paths", async () => {
    const { run, sent } = await services();
    const files = {
      ...app({ loose: "^1.0.0" }),
      "pom.xml": "",
      "api/Cargo.toml": "[x]\n= 1",
      "setup.cfg": "[flake8]",
    };
    const { gaps } = await run(files);
    expect(gaps.map(({ path }) => path).sort()).toEqual([
      "api/Cargo.toml",
      "package.json",
      "pom.xml",
    ]);
    expect(gaps[0].message).toContain("api/Cargo.toml:2 could not be read");
    expect(sent.osv).toEqual([]);
  });

  test("with nothing to look up it is never clean", async () => {
    const { run } = await services();
    expect(await run({ Gemfile: "" })).toMatchObject({
      status: "unknown",
      reason: "nothing-to-check",
    });
    expect(await run({ "a.md": "" })).toMatchObject({
      status: "skipped",
      reason: "not-applicable",
    });
  });

  test("offline asks nothing", async () => {
    const { env, sent } = await services();
    expect(await runCheck(check, plainFolder(app({ a: "1.0.0" })), { env })).toMatchObject({
      reason: "offline",
    });
    expect(Object.values(sent).flat()).toEqual([]);
  });
});

describe("services that fail", () => {
  const locked = (dependencies: object) => ({ ...app(dependencies), "package-lock.json": "{}" });
  const many = Object.fromEntries(
    Array.from({ length: 2100 }, (_, n) => [`node_modules/p${n}`, { version: "1.0.0" }]),
  );
  const large = { "package-lock.json": json({ packages: many }) };
  const down = (_request, _body, response) => sendJson(response, 503, {});

  test.each([
    ["answers 503", down],
    ["drops the connection", (request) => request.socket.destroy()],
    ["answers with a page", (_request, _body, response) => response.end("<html>")],
    ["leaves results out", (_request, _body, response) => sendJson(response, 200, { results: [] })],
  ])("OSV that %s is unreachable, and the lag is kept", { timeout: 20_000 }, async (_, osv) => {
    const { run } = await services({ osv, latest: { a: "9.0.0" } });
    expect(await run(app({ a: "1.0.0" }))).toMatchObject({
      reason: "unreachable",
      observations: [{ subject: "npm:a" }],
    });
  });

  test("OSV may take longer to answer than to connect", async () => {
    const osv = (_request, _body, response) =>
      setTimeout(() => sendJson(response, 200, { results: [{}] }), 4000);
    const { run } = await services({ osv, latest: { a: "1.0.0" } });
    expect(await run(locked({ a: "1.0.0" }))).toMatchObject({ status: "ran", gaps: [] });
  });

  test("a service that never completes a connection is given up, and its socket closed", async () => {
    const silent = createServer().listen(0, "127.0.0.1");
    await once(silent, "listening");
    onTestFinished(() => void silent.close());
    const url = `https://127.0.0.1:${silent.address().port}`;
    const service = new Service("OSV", url, new AbortController().signal);
    const closed = once(silent, "connection").then(([socket]) => once(socket.resume(), "close"));
    expect([await service.ask("/"), service.failure]).toEqual(["failed", "no connection in time"]);
    await closed;
  });

  test("a large lockfile goes in batches, and one that fails is a gap", async () => {
    const sound = osvWith({ "p2099@1.0.0": [record("X-1", "p2099")] });
    const osv = (request, body, response) =>
      (body.includes('"p0"') ? down : sound)(request, body, response);
    const outcome = await (await services({ osv })).run(large);
    expect(outcome.observations).toMatchObject([{ subject: "npm:p2099" }]);
    expect(outcome.gaps).toMatchObject([
      { message: expect.stringContaining("1000 packages (HTTP 503)") },
    ]);
  });

  test("an advisory whose record is missing is still reported", async () => {
    const sound = osvWith({ "a@1.0.0": [record("X-1", "a")] });
    const osv = (request, body, response) =>
      (request.method === "GET" ? down : sound)(request, body, response);
    const outcome = await (await services({ osv })).run(locked({ a: "1.0.0" }));
    expect(outcome).toMatchObject({
      observations: [{ advisories: ["X-1"] }],
      gaps: [{ message: expect.stringContaining("X-1") }],
    });
  });

  test("a 429 is tried again", async () => {
    let asked = 0;
    const osv = (request, body, response) =>
      asked++ === 0
        ? sendJson(response, 429, {}, { "retry-after": "0" })
        : osvWith()(request, body, response);
    expect(await (await services({ osv })).run(locked({ a: "1.0.0" }))).toMatchObject({
      status: "ran",
      gaps: [],
    });
  });

  test("pages without end are cut off", async () => {
    const osv = (_request, _body, response) =>
      sendJson(response, 200, { results: [{ next_page_token: "more" }] });
    const { run, sent } = await services({ osv });
    expect((await run(app({ a: "1.0.0" }))).status).toBe("unknown");
    expect(sent.osv).toHaveLength(20);
  });

  test("a registry that is down is a gap beside findings, and unknown without any", async () => {
    const { run } = await services({ registry: down, flaws: { "lodash@4.17.20": [high] } });
    expect(await run(locked({ lodash: "4.17.20" }))).toMatchObject({
      status: "ran",
      gaps: [{ path: "package.json" }],
    });
    expect(await run(app({ a: "1.0.0" }))).toMatchObject({
      status: "unknown",
      reason: "unreachable",
    });
  });
});

test("a constraints file pins the requirements that name it, and adds none", async () => {
  const { run, sent } = await services({
    flaws: { "a@1.5": [record("PYSEC-1", "a", "1.6", {}, "PyPI")] },
  });
  const { observations } = await run({
    "requirements.txt": "-c pins.txt\na>=1",
    "pins.txt": "a==1.5\nunused==1.0",
  });
  expect(observations).toMatchObject([{ path: "requirements.txt", line: 2 }]);
  expect(sent.osv.join()).not.toContain("unused");
});

test("exact versions with no lockfile leave the indirect dependencies unchecked", async () => {
  const { run } = await services();
  expect((await run(app({ a: "1.0.0" }))).gaps).toMatchObject([{ path: "package-lock.json" }]);
});

test("a Go module's later paths are searched from its last release before modules", async () => {
  const known = { "x.test/m": ["v1.5.0", "v4.1.0+incompatible"], "x.test/m/v5": ["v5.1.0"] };
  const { run } = await services({
    deps: ({ url }, _, response) => {
      const versions = known[decodeURIComponent(url.split("/").at(-1))]?.map((version, at) => ({
        versionKey: { version },
        isDefault: at === 0,
      }));
      sendJson(response, versions ? 200 : 404, { versions });
    },
  });
  const { observations } = await run({ "go.mod": "module app\nrequire x.test/m v1.5.0" });
  expect(observations).toMatchObject([{ remedy: expect.stringContaining("x.test/m/v5 v5.1.0") }]);
});
