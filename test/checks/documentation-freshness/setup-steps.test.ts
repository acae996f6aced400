import { expect, test } from "vitest";
import { gitRepo } from "../../support/repo.js";
import { expectStale, fence, found, run, hosted } from "./support.js";

const swift = (rule: string) => `.package(url: "https://github.com/acme/kiln.git", ${rule})`;

test.each([
  ['"org.acme" %% "kiln" % "1.0.0"', 1],
  ['implementation("org.acme:kiln-oven:1.0.0")', 1],
  ["<groupId>org.acme</groupId><artifactId>kiln</artifactId><version>1.0.0</version>", 1],
  ['<PackageReference Include="Kiln" Version="1.0.0" />', 1],
  ["GIT_REPOSITORY https://github.com/acme/kiln.git GIT_TAG v1.0.0", 1],
  [swift('from: "1.0.0"'), 1],
  [swift('exact: "2.0.0"'), 1],
  ["https://github.com/acme/kiln/releases/latest/download/kiln_1.0.0_amd64.deb", 1],
  [swift('from: "2.0.0"'), 0],
  ['"org.acme" %% "kiln" % "2.1.0"', 0],
  ['"org.acme" %% "kiln" % "1.0.7"', 0],
  ['"org.other" %% "kiln" % "1.0.0"', 0],
  ['"org.acme" %% "kiln-glaze" % "1.0.0"', 0],
])("tags judge a line for the reader's build: %s", async (line, count) => {
  const readme = ["# Kiln", ...fence("text", line)].join("\n");
  const repo = hosted(gitRepo({ "README.md": readme, "oven/a.txt": "a" }));
  for (const tag of ["v1.0.0", "v2.0.0", "v2.1.0"]) repo.commit({ "a.txt": tag }).git("tag", tag);
  expect(await found(repo)).toHaveLength(count);
});

test("a range for mix.exs leaves out the present version", async () => {
  const mix = (version: string) => ({ "mix.exs": `[app: :kiln,\n version: "${version}"]\n` });
  const lines = ['{:kiln, "~> 1.2.0"} STALE', '{:kiln, "~> 1.2"}', '{:clay, "~> 1.2.0"}'];
  await expectStale("README.md", fence("elixir", ...lines), mix("1.2.0"), mix("1.4.0"));
});

test("a pattern, a diagram, a caption and a plain word name removed paths", async () => {
  const gone = ["src/ovens/gas.ts", "src/store/shelf.ts", "src/store/rack.ts", "recipes/a.txt"];
  await expectStale(
    "AGENTS.md",
    [
      "Ovens are in `src/ovens/*.ts`. STALE",
      "",
      "Stores are in `src/store/*.ts`, and pots in `src/pots/<name>.ts`.",
      "",
      "Recipes are in the `recipes` folder. STALE",
      "",
      "Logs are in the `logs` folder.",
      ...fence("mermaid", "A --> B[src/store/shelf.ts] STALE", "A --> C[src/store/bin.ts]"),
      ...fence("ts", "// src/store/rack.ts STALE", "// src/store/crate.ts"),
    ],
    { ...Object.fromEntries(gone.map((path) => [path, path])), "src/store/bin.ts": "bin" },
    Object.fromEntries(gone.map((path) => [path, null])),
  );
});

test("an indented tree may start at an inner folder", async () => {
  await expectStale(
    "AGENTS.md",
    fence("", "src/kiln/", "  oven.py  # Heat", "  shelf.py  # Storage STALE"),
    { "src/kiln/oven.py": "a", "src/kiln/shelf.py": "b" },
    { "src/kiln/shelf.py": null },
  );
});

test("a setup step copies a sample that was never committed", async () => {
  await expectStale(
    "README.md",
    fence(
      "sh",
      "cp .env.example .env STALE",
      "cp ovens.example.json ovens.json",
      "cp made.sample.yml made.yml",
      "curl -O https://kiln.example/glaze.example.toml",
      "cp glaze.example.toml glaze.toml",
    ),
    {
      ".gitignore": ".env*\n",
      "ovens.example.json": "{}",
      "src/a.js": 'write("made.sample.yml");',
    },
    { "a.txt": "a" },
  );
});

test.each([
  [["fire", "glaze", "test"], "", 1],
  [["fire"], "", 0],
  [["dev", "build", "test"], "", 0],
  [["fire", "glaze", "test"], 'Add `"cool": "kiln cool"` first.', 0],
])("a script that no manifest has, beside %s %s", async (others, note, count) => {
  const scripts = Object.fromEntries(others.map((name) => [name, "node ."]));
  const commands = [...others, "cool"].map((name) => `npm run ${name}`);
  const repo = gitRepo({
    "package.json": JSON.stringify({ scripts }),
    "README.md": [note, "# Commands", ...fence("sh", ...commands)].join("\n"),
  });
  expect(await found(repo)).toHaveLength(count);
});

test("the forge has no ignored file, and answers no route", async () => {
  const repo = gitRepo({
    ".gitignore": "ovens.yaml\n",
    "README.md": [
      "[Ovens](https://github.com/acme/kiln/blob/main/ovens.yaml)",
      "[Yours](ovens.yaml)",
      "[Keys](/manage/keys)",
    ].join("\n\n"),
  });
  expect((await found(hosted(repo))).map((one) => one.split(" ")[0])).toEqual([
    "README.md:1",
    "README.md:5",
  ]);
});

test("a site does not serve a file that lies outside it", async () => {
  await expectStale(
    "manual/src/themes.md",
    ["[Themes](./themes.toml) STALE", "", "[Logo](./logo.png)"],
    { "manual/book.toml": "[book]\n", "themes.toml": "", "manual/theme/logo.png": "" },
    { "a.txt": "a" },
  );
});

test("a heading's own id takes the place of its title on a site", async () => {
  await expectStale(
    "site/docs/ovens.md",
    ["## Cooling down {#cool}", "", "[A](#cooling-down) STALE", "", "[B](#cool)"],
    { "site/docusaurus.config.js": "export default {};" },
    { "a.txt": "a" },
  );
});

test("a link into the project's Javadoc names a class that is in another package", async () => {
  const classes = ["Gas", "Wood", "Coal", "Peat", "Oil"].map((name) => `ovens/${name}`);
  const link = (name: string, start = "api") => `link:{${start}}/kiln/${name}.html[Class]\n`;
  const page = [...classes, "ovens/Shelf", "ovens/Generated"].map((name) => link(name));
  const repo = gitRepo({
    ...Object.fromEntries(
      [...classes, "store/Shelf"].map((name) => [`src/main/java/kiln/${name}.java`, "class A {}"]),
    ),
    "README.adoc": [...page, link("util/Shelf", "jdk")].join("\n"),
  });
  expect(await found(repo)).toEqual(["README.adoc:11 {api}/kiln/ovens/Shelf.html"]);
});

test("a sample of variables is named otherwise than the folder's own", async () => {
  const repo = gitRepo({
    ".env.example": "A=1\n",
    "README.md": "Copy `.example.env` to `.env`.\n\nThere is no `.env.dist`.\n",
    "jobs/README.md": "Copy `.env.template` to `.env`.\n",
  });
  const { observations } = await run(repo);
  expect(observations).toMatchObject([
    { path: "README.md", line: 1, remedy: "Change it to `.env.example`." },
  ]);
});

test.each([
  "python tools/cool_down.py STALE",
  "python tools/my_script.py",
  "python ovens/cool_down.py",
  "python src/cool.py",
])("the README runs a script that never existed: %s", async (command) => {
  await expectStale(
    "README.md",
    fence("sh", "python tools/fire.py", command),
    { "tools/fire.py": "", "src/kiln.py": "" },
    { "a.txt": "a" },
  );
});

test("the README names one of the project's files in the wrong folder", async () => {
  await expectStale(
    "README.md",
    ["See `ovens/heat_curve.py`. STALE", "", "Put it in `src/heat_curve.py`."],
    { "ovens/gas/heat_curve.py": "", "src/a.py": "" },
    { "a.txt": "a" },
  );
});

test("a service or a profile has left the Compose file", async () => {
  const services = (...more) =>
    ["services:", "  web:", "    profiles: [dev]", ...more, ""].join("\n");
  await expectStale(
    "README.md",
    fence(
      "sh",
      "docker compose up -d web",
      "docker compose --profile dev up",
      "docker-compose exec stoker sh STALE",
      "docker compose --profile glaze up STALE",
      "docker compose logs oven",
      "docker compose -f other.yml up stoker",
    ),
    { "compose.yaml": services("  stoker:", "    profiles:", "      - glaze") },
    { "compose.yaml": services() },
  );
});

test("an end-to-end suite's README runs the scripts of the suite's own package.json", async () => {
  const scripts = (...names) =>
    JSON.stringify({ scripts: Object.fromEntries(names.map((name) => [name, "node ."])) });
  await expectStale(
    "test/e2e/README.md",
    fence("sh", "npm run test:kiln"),
    { "package.json": scripts("test:kiln"), "test/e2e/package.json": scripts() },
    { "package.json": scripts(), "test/e2e/package.json": scripts("test:kiln") },
  );
});
