import { writeFileSync } from "node:fs";
import { join } from "node:path";
import registryFetch from "npm-registry-fetch";
import { expect, test } from "vitest";
import { parseHarness } from "../../../src/harness/parse.js";
import { harnessText } from "../../support/harness.js";
import { loopback, sendJson } from "../../support/loopback.js";
import { json, services } from "./services.js";

const app = (dependencies: object, name = "app") => json({ name, dependencies });
const INDEX = "https://packages.corp.test/simple";

test.each<[string, Record<string, string>]>([
  [
    "a workspace member",
    { "package.json": app({ hush: "1.0.0" }), "lib/package.json": app({}, "hush") },
  ],
  [
    "a path or a repository",
    { "package.json": app({ hush: "file:../x", hush2: "corp/hush2#v1", hush3: "workspace:*" }) },
  ],
  ["the repository's own scope", { "package.json": app({ "@hush/kit": "1.0.0" }, "@hush/app") }],
  [
    "a lockfile's other registry",
    {
      "package.json": app({ hush: "^1.0.0" }),
      "package-lock.json": json({
        packages: {
          "node_modules/hush": { version: "1.0.0", resolved: `${INDEX}/hush/-/hush-1.0.0.tgz` },
        },
      }),
    },
  ],
  [
    "a Yarn scope",
    {
      "package.json": app({ "@hush/a": "1.0.0" }),
      ".yarnrc.yml": 'npmScopes:\n  hush:\n    npmRegistryServer: "${URL}"\n',
    },
  ],
  [
    "a pip index",
    {
      "requirements.txt": "-r requirements/base.txt\n--extra-index-url " + INDEX,
      "requirements/base.txt": "hush==1.0",
    },
  ],
  [
    "a uv source",
    {
      "pyproject.toml":
        '[project]\ndependencies = ["hush==1.0"]\n[tool.uv.sources]\nhush = { index = "corp" }',
    },
  ],
  [
    "a Poetry source",
    {
      "poetry.lock": `[[package]]\nname = "hush"\nversion = "1.0"\n[package.source]\ntype = "legacy"\nurl = "${INDEX}"`,
    },
  ],
  ["a Pipfile source", { Pipfile: `[[source]]\nurl = "${INDEX}"\n[packages]\nhush = "==1.0"` }],
  [
    "a Cargo registry",
    { "Cargo.toml": '[dependencies]\nhush = { version = "=1.0.0", registry = "corp" }' },
  ],
  ["GOPRIVATE", { "go.mod": "module app\nrequire git.corp.test/team/hush v1.0.0" }],
])("%s stays off the public services", async (_, files) => {
  const { run, sent, env } = await services();
  env.GOPRIVATE = "*.corp.test";
  await run({ ...files, "other/package.json": app({ open: "1.0.0" }, "other") });
  expect(sent.osv.join()).toContain('"open"');
  expect(Object.values(sent).join()).not.toContain("hush");
});

test("a lockfile from npm's default registry is public under a mirror", async () => {
  const { run, sent } = await services();
  const resolved = `${registryFetch.pickRegistry("a")}a/-/a-1.0.0.tgz`;
  await run({
    "package-lock.json": json({ packages: { "node_modules/a": { version: "1.0.0", resolved } } }),
  });
  expect(sent.osv.join()).toContain('"a"');
});

test("Private and Public correct the guess, and Private wins", async () => {
  const { run, sent } = await services();
  const [rule] = parseHarness(
    harnessText({ Currency: { Private: "`acme-*`, @acme/*", Public: "`*`" } }),
    "HARNESS.md",
  ).rules;
  const outcome = await run(
    {
      "requirements.txt": `-i ${INDEX}\nacme-core==1.0\nflask==1.0`,
      "package.json": app({ "@acme/ui": "1.0.0" }),
    },
    rule,
  );
  expect(sent.osv.join()).toContain("flask");
  expect(Object.values(sent).join()).not.toContain("acme");
  expect(outcome.gaps.map(({ message }) => message).join()).toContain("acme-core");
});

async function scopeRegistry() {
  const heard: string[] = [];
  const url = await loopback((request, _, response) => {
    heard.push(`${request.url} ${JSON.stringify(request.headers)}`);
    sendJson(response, 200, { "dist-tags": { latest: "7.0.0" } });
  });
  return { url, heard, auth: `${url.replace("http:", "")}/:_authToken` };
}

test("a private scope is asked for at its own registry, with the user's token", async () => {
  const [{ run, sent, env }, corp] = [await services(), await scopeRegistry()];
  writeFileSync(join(env.HOME, ".npmrc"), `@corp:registry=${corp.url}\n${corp.auth}=\${CORP}\n`);
  env.CORP = "user-value";
  const { observations } = await run({
    "package.json": app({ "@corp/kit": "1.0.0", open: "1.0.0" }),
  });
  expect(observations).toMatchObject([{ subject: "npm:@corp/kit" }]);
  expect(corp.heard).toEqual([expect.stringMatching(/^\/@corp%2fkit .*Bearer user-value/)]);
  expect(Object.values(sent).join()).not.toMatch(/corp|user-value/);
});

test("a repository's .npmrc can name a registry, and send it nothing of the user's", async () => {
  const [{ run, env }, other] = [await services(), await scopeRegistry()];
  writeFileSync(
    join(env.HOME, ".npmrc"),
    `${env.npm_config_registry.replace("http:", "")}/:_authToken=user-value\n`,
  );
  env.DEPLOY = "user-value";
  const settings = [
    `@a:registry=${other.url}`,
    `@b:registry=${other.url}/\${DEPLOY}`,
    `${other.auth}=\${DEPLOY}`,
    "user-agent=${DEPLOY}",
    `proxy=${other.url}`,
  ];
  await run({
    ".npmrc": settings.join("\n"),
    "package.json": app({ "@a/x": "1.0.0", "@b/x": "1.0.0", open: "1.0.0" }),
  });
  expect(other.heard).toHaveLength(1);
  expect(other.heard[0]).not.toMatch(/user-value|authorization/);
});

test("the environment's registry outranks the repository's", async () => {
  const [{ run, sent }, other] = [await services(), await scopeRegistry()];
  await run({ ".npmrc": `registry=${other.url}`, "package.json": app({ open: "1.0.0" }) });
  expect([sent.registry, other.heard]).toEqual([["/open"], []]);
});

test("a scope in the user's Yarn configuration is private too", async () => {
  const [{ run, sent, env }, corp] = [await services(), await scopeRegistry()];
  writeFileSync(join(env.HOME, ".yarnrc"), `"@corp:registry" "${corp.url}"\n`);
  await run({ "package.json": app({ "@corp/kit": "1.0.0" }) });
  expect(corp.heard).toHaveLength(1);
  expect(Object.values(sent).flat()).toEqual([]);
});

const lockFrom = (sources: Record<string, string>) =>
  json({
    packages: Object.fromEntries(
      Object.entries(sources).map(([name, url]) => [
        `node_modules/${name}`,
        { version: "1.0.0", resolved: `${url.replace(/\/$/, "")}/${name}/-/${name}-1.0.0.tgz` },
      ]),
    ),
  });

test.each([
  [".npmrc", "registry=URL"],
  [".yarnrc", 'registry "URL"'],
  [".yarnrc.yml", 'npmRegistryServer: "URL"'],
])("a project in a subfolder is asked for at the registry of its own %s", async (name, text) => {
  const [{ run, sent, env }, own] = [await services(), await scopeRegistry()];
  writeFileSync(join(env.HOME, ".npmrc"), `registry=${env.npm_config_registry}`);
  delete env.npm_config_registry;
  const { notes } = await run({
    [`web/${name}`]: text.replace("URL", own.url),
    "web/package.json": app({ a: "^1.0.0" }),
    "web/package-lock.json": lockFrom({ a: own.url }),
    "api/package.json": app({ b: "1.0.0" }, "api"),
  });
  expect([own.heard, sent.registry]).toEqual([[expect.stringMatching(/^\/a /)], ["/b"]]);
  expect(sent.osv.join()).toContain('"a"');
  expect(notes.join()).toContain("taken for a mirror");
});

test("another path on the mirror's host is another registry", async () => {
  const { run, sent, env } = await services();
  const host = env.npm_config_registry;
  env.npm_config_registry = `${host}/npm`;
  await run({ "package-lock.json": lockFrom({ open: `${host}/npm`, hush: `${host}/npm-own` }) });
  expect(sent.osv.join()).toContain('"open"');
  expect(sent.osv.join()).not.toContain("hush");
});

test("beside packages from the public registry, the main registry is no mirror", async () => {
  const { run, sent, env } = await services();
  await run({
    "package-lock.json": lockFrom({
      open: registryFetch.pickRegistry("open"),
      hush: env.npm_config_registry,
    }),
    "web/package-lock.json": lockFrom({ mirrored: env.npm_config_registry }),
  });
  expect(sent.osv.join()).toMatch(/"open".*"mirrored"/);
  expect(sent.osv.join()).not.toContain("hush");
});

test("an extra Python index in the environment may supply whatever is not locked", async () => {
  const { run, sent, env } = await services();
  env.PIP_EXTRA_INDEX_URL = INDEX;
  await run({
    "requirements.txt": "hush==1.0",
    "api/poetry.lock": '[[package]]\nname = "open"\nversion = "1.0"',
  });
  expect(sent.osv.join()).toContain('"open"');
  expect(Object.values(sent).join()).not.toContain("hush");
});

test.each<[string, (url: string) => string]>([
  ["~/.npmrc", (url) => `${url.replace("http:", "")}/:_authToken=user-value`],
  ["~/.npmrc", (url) => `${url.replace("http:", "")}/:_auth=dXNlcjp2YWx1ZQ==`],
  [".npmrc", (url) => `\uFEFF${url.replace("http:", "")}/npm/:_authToken = \${NPM_TOKEN}\r\n`],
  [".yarnrc.yml", (url) => `npmRegistryServer: "${url}"\nnpmAuthToken: "\${NPM_TOKEN}"`],
  ["~/.yarnrc.yml", (url) => `npmRegistries:\n  "${url}":\n    npmAuthIdent: "a:b"`],
])(
  "a main registry with a login in %s is private, and asked for versions: %#",
  async (file, text) => {
    const { run, sent, env } = await services({ latest: { hush: "4.0.0" } });
    const files = { "package.json": app({ hush: "1.0.0" }) };
    if (file.startsWith("~"))
      writeFileSync(file.replace("~", env.HOME), text(env.npm_config_registry));
    else files[file] = text(env.npm_config_registry);

    const { observations, gaps } = await run(files);

    expect([sent.osv, sent.deps]).toEqual([[], []]);
    expect(observations).toMatchObject([{ subject: "npm:hush" }]);
    expect(gaps.at(-1).message).toMatch(/hush .* may be private/);
  },
);

test.each([
  ["for another host", () => "//packages.corp.test/:_authToken=user-value"],
  ["that is commented out", (url) => `; ${url.replace("http:", "")}/:_authToken=user-value`],
])("a login %s leaves the main registry a mirror", async (_, text) => {
  const { run, sent, env } = await services();
  await run({ ".npmrc": text(env.npm_config_registry), "package.json": app({ open: "1.0.0" }) });
  expect(sent.osv.join()).toContain('"open"');
});

test("a main registry with a login hears of no package from elsewhere", async () => {
  const { run, sent, env } = await services();
  await run({
    ".npmrc": `${env.npm_config_registry.replace("http:", "")}/:_authToken=\${NPM_TOKEN}`,
    "package.json": app({ open: "^1.0.0", hush: "^1.0.0" }),
    "package-lock.json": lockFrom({ open: registryFetch.pickRegistry("open"), hush: INDEX }),
  });
  expect(sent.osv.join()).toContain('"open"');
  expect(Object.values(sent).join()).not.toContain("hush");
});

test("where every package is private, a registry that does not answer is unreachable", async () => {
  const { run, env } = await services({ registry: (request) => request.socket.destroy() });
  const outcome = await run({
    ".npmrc": `${env.npm_config_registry.replace("http:", "")}/:_authToken=\${NPM_TOKEN}`,
    "package.json": app({ hush: "1.0.0" }),
  });
  expect(outcome).toMatchObject({ reason: "unreachable" });
});
