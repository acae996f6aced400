import fc from "fast-check";
import { expect, test } from "vitest";
import { readFleetFile } from "../../src/fleet/fleet-file.js";
import { isInShard, SYSTEM_ID, systemId } from "../../src/fleet/system.js";
import { plainFolder } from "../support/repo.js";

const TOKEN = "ghp_" + "a1".repeat(18);

function read(content: string | Uint8Array) {
  const home = plainFolder({ "config/fleet.json": content });
  return { home, systems: readFleetFile(home.path("config/fleet.json"), {}) };
}
const withSystem = (entry: unknown) => `{ "systems": {\n"web": ${JSON.stringify(entry)} } }`;

test("a path starts from the file's folder, and unknown keys are let be", () => {
  const { home, systems } = read(withSystem({ path: "../code/web", stack: "ts" }));
  expect(systems).toMatchObject([{ name: "web", place: { folder: home.path("code/web") } }]);
});

test.each([
  ["org/billing", { github: "org/billing" }, "org"],
  ["org/billing.git", { github: "org/billing" }, "org"],
  ["https://git.example.com/team/app.git", { url: "https://git.example.com/team/app.git" }, "team"],
  ["git@git.example.com:team/app.git", { url: "git@git.example.com:team/app.git" }, "team"],
  ["ssh://git@git.example.com/team/app", { url: "ssh://git@git.example.com/team/app" }, "team"],
  ["file:///srv/git/app", { url: "file:///srv/git/app" }, undefined],
  ["/srv/git/app.git", { url: "/srv/git/app.git" }, undefined],
])("repo %s", (repo, place, organisation) => {
  expect(read(withSystem({ repo })).systems[0]).toMatchObject({ place, organisation });
});

test.each([
  [withSystem({ repo: "a/b", path: "c" }), /fleet.json:2: systems.web has both/],
  [withSystem({ pth: "c" }), /:2: systems.web has no "repo" or "path"/],
  [withSystem({ path: " " }), /:2: systems.web.path must be text/],
  [withSystem({ repo: 4 }), /:2: systems.web.repo must be text/],
  [withSystem({ repo: "billing" }), /:2: systems.web.repo is neither/],
  [withSystem({ repo: "--upload-pack=x:y" }), /is neither/],
  [withSystem({ repo: "ext::true" }), /is neither/],
  ['{\n"systems": {} }', /:2: "systems" is empty/],
  ['{ "systems": [] }', /:1: "systems" must be an object/],
  ["[]", /:1: "systems" must be an object/],
  ['{ "systems": { "a": { "path": "a" },\n"a": { "path": "b" } } }', /:2: "a" is there twice/],
  ['{ "systems": {\n"a": { "path": "a" },\n} }', /:3: This is not valid JSON/],
  [" ".repeat(5_000_000), /over the limit/],
])("refused with its place: %#", (text, problem) => {
  expect(() => read(text)).toThrow(problem);
});

test.each([
  { repo: "a/b", token: "hunter2" },
  { repo: "a/b", auth: { user: "hunter2" } },
  { repo: "https://me:" + "hunter2@git.example.com/a/b" },
  { repo: "https://hunter2@git.example.com/a/b" },
  { repo: "me:hunter2@git.example.com:a/b" },
  { repo: "https://git.example.com/a/b?private_token=" + "hunter2" },
  { repo: "a/b", notes: [TOKEN] },
])("a credential is refused and not repeated: %#", (entry) => {
  expect(() => read(withSystem(entry))).toThrow(
    /:2: systems\.web\.\w+ holds a credential, [a-z ]+\.$/,
  );
});

test("a system may have any name", () => {
  const names = ["auth", "token", "__proto__", "secret-service"];
  const text = `{ "systems": { ${names.map((name) => `"${name}": { "repo": "org/secrets" }`)} } }`;
  expect(read(text).systems.map(({ name }) => name)).toEqual(names);
});

test("a file saved on Windows reads like any other", () => {
  const text = `\ufeff${withSystem({ repo: "org/web" }).replace("\n", "\r\n")}`;
  for (const encoding of ["utf8", "utf16le"] as const) {
    expect(read(Buffer.from(text, encoding)).systems).toMatchObject([{ source: "org/web" }]);
  }
});

test("ids are safe, and distinct even where case is ignored", () => {
  const awkward = ["web", "Web", "web ", "../web", "con", "..", "日本", "中国", systemId("Web")];
  fc.assert(
    fc.property(fc.array(fc.string({ unit: "binary", maxLength: 200 })), (more) => {
      const ids = [...new Set([...awkward, ...more])].map(systemId);
      expect(ids.filter((id) => !SYSTEM_ID.test(id) || id === "con")).toEqual([]);
      expect(new Set(ids).size).toBe(ids.length);
    }),
  );
});

test("every system is in exactly one shard, and the shards are of a size", () => {
  const shardsOf = (name: string, count: number) =>
    Array.from({ length: count }, (_, n) => n + 1).filter((index) =>
      isInShard({ name }, { index, count }),
    );
  fc.assert(
    fc.property(
      fc.string(),
      fc.integer({ min: 1, max: 20 }),
      (name, count) => shardsOf(name, count).length === 1,
    ),
  );
  const places = Array.from({ length: 200 }, (_, n) => shardsOf(`service-${n}`, 4)[0]);
  for (const index of [1, 2, 3, 4]) {
    expect(places.filter((place) => place === index).length).toBeGreaterThan(30);
  }
});
