import { expect, test } from "vitest";
import { gitRepo } from "../../support/repo.js";
import { applyFixes, head, run } from "./support.js";

async function fixed(repo, path) {
  applyFixes(repo, (await run(repo)).observations);
  return repo.read(path);
}

const lines = (word, count) =>
  Array.from({ length: count }, (_, n) => `test("${word} number ${n} works");\n`).join("");

test("a link from the wrong folder is repointed, with its text", async () => {
  const repo = gitRepo({
    "src/pay.ts": "",
    "docs/a.md": "[./src/pay.ts](./src/pay.ts) [pay](src/pay.ts#L2)",
  });
  expect(await fixed(repo, "docs/a.md")).toBe(
    "[../src/pay.ts](../src/pay.ts) [pay](../src/pay.ts#L2)",
  );
});

test("so is one whose own document moved, and the move is named", async () => {
  const text = "# Use\n\nRead [the start](README.md) first.\n";
  const repo = gitRepo({ "README.md": "", "use.md": text }).commit({
    "use.md": null,
    "docs/use.md": text,
  });
  expect((await run(repo)).observations[0].message).toContain(head(repo));
  expect(await fixed(repo, "docs/use.md")).toContain("(../README.md)");
});

test("a move that is older than the link is not followed", async () => {
  const body = lines("socket", 3);
  const repo = gitRepo({ "ui/store.ts": body }).commit({
    "ui/store.ts": null,
    "ui/socket.ts": body,
  });
  const { observations } = await run(
    repo.commit({ "ui/tree/store.ts": "", "ui/notes.md": "[rows](store.ts)" }),
  );
  expect(observations).toMatchObject([
    { remedy: expect.stringContaining("perhaps `tree/store.ts`") },
  ]);
  expect(observations[0].fix).toBeUndefined();
});

test("a split file has no fix, and its parts are named", async () => {
  const [price, coupon] = [lines("price", 20), lines("coupon", 8)];
  const repo = gitRepo({ "t/cart.ts": price + coupon, "README.md": "`t/cart.ts`" });
  const { observations } = await run(
    repo.commit({ "t/cart.ts": null, "t/price.ts": price, "t/coupon.ts": coupon }),
  );
  expect(observations[0].message).toBe(
    `\`t/cart.ts\` was split in ${head(repo)} into \`t/price.ts\`, \`t/coupon.ts\`.`,
  );
  expect(observations[0].fix).toBeUndefined();
});

test("a rewritten twin takes the old file's place, but not in a command that could not run it", async () => {
  const repo = gitRepo({
    ...{ "bin/a.js": "one", "bin/b.js": "two" },
    "README.md": "`bin/a.js` and `node bin/b.js`",
  }).commit({ bin: null, "bin/a.mjs": "three", "bin/b.ts": "four" });
  expect((await run(repo)).observations[1].remedy).toBe("Give the command that runs `bin/b.ts`.");
  expect(await fixed(repo, "README.md")).toBe("`bin/a.mjs` and `node bin/b.js`");
});

test("a line that gives the old place and the new is left alone", async () => {
  const repo = gitRepo({ "a/kiln.md": "# Kiln", "LIST.md": "| `a/kiln.md` | `attic/kiln.md` |" });
  expect((await run(repo.commit({ a: null, "a2/attic/kiln.md": "# Kiln" }))).observations).toEqual(
    [],
  );
});

test("a renamed heading is followed, committed or not, and an unrelated one is not", async () => {
  const page = (...titles) =>
    titles.map((title, n) => `## ${title}\n\nSection ${n} starts with these words.\n`).join("\n");
  const repo = gitRepo({
    "a.md": "[Install](b.md#install) [x](b.md#use) [y](b.md#legal)",
    "b.md": `${page("Install", "Use")}\n## Legal\n\nOurs.`,
  });
  repo.commit({ "b.md": `${page("Set up", "Use")}\n## Thanks\n\nTo all.` });
  repo.write({ "b.md": repo.read("b.md").replace("Use", "Daily work") });
  expect(await fixed(repo, "a.md")).toBe(
    "[Set up](b.md#set-up) [x](b.md#daily-work) [y](b.md#legal)",
  );
});

test("a renamed script, target, function or variable is followed, and a replaced one is not", async () => {
  const files = (script, target, name, variable, other) => ({
    "package.json": JSON.stringify({ scripts: { [script]: "vitest run e2e" } }),
    Makefile: `${target}: build\n\t./ship.sh --now\n`,
    "src/a.js": `export function ${name}(id) {\n  return carts.get(id);\n}\nconst key = process.env.${variable};\nuse(key);\n`,
    "src/b.js": `function ${other}() {\n  return "${other.length}";\n}\n`,
  });
  const text = (script, target, name, variable) =>
    `\`npm run ${script}\` \`make ${target}\` \`${name}()\` \`${variable}=1\` \`payIn\``;
  const [old, now] = [
    ["e2e", "deploy", "loadCart", "SHOP_KEY"],
    ["test:e2e", "release", "fetchCart", "TILL_KEY"],
  ];
  const repo = gitRepo({ ...files(...old, "payIn"), "README.md": text(...old) }).commit(
    files(...now, "refundAll"),
  );
  expect((await run(repo)).observations[0].message).toBe(
    `The script \`e2e\` was renamed to \`test:e2e\` in package.json, in ${head(repo)}.`,
  );
  expect(await fixed(repo, "README.md")).toBe(text(...now));
});

test("a renamed script that has another job by now is not offered", async () => {
  const manifest = (scripts) => ({ "package.json": JSON.stringify({ scripts }) });
  const repo = gitRepo({
    "README.md": "Run `npm run watch`.\n",
    ...manifest({ watch: "tsc -w" }),
  }).commit(manifest({ dev: "tsc -w" }));
  expect((await run(repo)).observations[0].remedy).toContain("dev");
  repo.commit(manifest({ dev: "node server.js" }));
  expect((await run(repo)).observations[0].remedy).not.toContain("dev");
});

test("a link is not repointed into an archive", async () => {
  const guide = "# Setup\n\nInstall the oven, and then light it.\n";
  const repo = gitRepo({ "README.md": "See [setup](setup.md).\n", "setup.md": guide });
  repo.commit({ "setup.md": null, "archive/setup.md": guide });
  const [finding] = (await run(repo)).observations;
  expect([finding.remedy, finding.fix]).toEqual([expect.stringContaining("archived"), undefined]);
});
