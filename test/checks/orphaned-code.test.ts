import { expect, test } from "vitest";
import { check } from "../../src/checks/orphaned-code/check.js";
import { canReach } from "../../src/checks/orphaned-code/reach.js";
import { runCheck } from "../support/check.js";
import { places } from "../support/outcome.js";
import { gitRepo } from "../support/repo.js";

const LIB = "export function kept() {}\nexport function lost() {}\nexport function never() {}\n";
const APP = {
  "src/lib.ts": LIB,
  "src/cart.ts": "export const total = 1;\n",
  "src/run.ts":
    "import { kept, lost } from './lib.js';\nimport { total } from './cart.js';\nkept(lost, total);\n",
};
const DROP = { "src/run.ts": "import { kept } from './lib.js';\nkept();\n" };
const after = async (files, change = DROP) => runCheck(check, gitRepo(files).commit(change));

test("what lost its last user is found, with the commit, and what never had one is not", async () => {
  const repo = gitRepo(APP).commit(DROP);
  const commit = repo.git("rev-parse", "--short=7", "HEAD");
  const outcome = await runCheck(check, repo.commit({ "CHANGELOG.md": "Stopped using lost.\n" }));
  expect(places(outcome)).toEqual(["src/cart.ts", "src/lib.ts:2"]);
  for (const { message } of outcome.observations) expect(message).toContain(commit);
  expect(places(await runCheck(check, repo.clone({ shallow: true })))).toBe("shallow-history");
  expect(
    places(
      await runCheck(check, repo.write({ "jobs.yml": "call: lost, total\nfile: src/cart.ts\n" })),
    ),
  ).toEqual([]);
});

test.each([
  ["a published wildcard", { "package.json": '{ "exports": { "./*": "./dist/*.js" } }' }, []],
  ["a published entry", { "package.json": '{ "main": "dist/lib.js" }' }, ["src/cart.ts"]],
  ["a subpath", { "package.json": '{ "exports": { "./lib": "./dist/x-1.js" } }' }, ["src/cart.ts"]],
  [
    "a re-export",
    {
      "package.json": '{ "main": "dist/index.js" }',
      "src/index.ts": "export * from './lib.js';\n",
    },
    ["src/cart.ts"],
  ],
  ["a submodule among the sources", { ".gitmodules": "[submodule]\n\tpath = src/extra\n" }, []],
  ["a loader", { "src/load.ts": "import.meta.glob('./*.ts');\n" }, []],
  [
    "a private package",
    { "package.json": '{ "private": true, "main": "src/lib.ts" }' },
    ["src/cart.ts", "src/lib.ts:2"],
  ],
])("beside %s", async (_, files, expected) => {
  expect(places(await after({ ...APP, ...files }))).toEqual(expected);
});

test("a use of something else of the same name is no former user", async () => {
  const repo = gitRepo({
    "a.js": "import { parse } from 'x';\nparse();\n",
    "c.js": "function tidy() {}\ntidy();\n",
    "d.js": "function tidy() {}\n",
  });
  repo.commit({ "a.js": "", "c.js": "" }).commit({ "b.js": "export function parse() {}\n" });
  expect(places(await runCheck(check, repo))).toEqual([]);
});

test("a file of the same name in another app is no former user, and a file that moved is", async () => {
  const type = "export type Props = {};\n";
  const repo = gitRepo({
    "a/types.ts": `${type}let a: Props;\n`,
    "b/types.ts": `${type}let b: Props;\n`,
  });
  repo.commit({ "b/types.ts": type }).commit({ "a/types.ts": "" });
  repo.commit({ "b/types.ts": null, "c/types.ts": type });
  const { observations } = await runCheck(check, repo);
  expect(observations).toMatchObject([
    { evidence: expect.stringContaining("b/types.ts had: let b") },
  ]);
});

test("an entry of a table of constants is doubtful while the table is in use", async () => {
  const names = ["EVERY_MINUTE", "EVERY_HOUR", "EVERY_DAY", "EVERY_WEEK", "OLD_LIMIT"];
  const using = (count) => ({ "run.ts": `import { ${names.slice(0, count)} } from './cron';\n` });
  const files = {
    "cron.ts": names.map((name) => `export const ${name} = 1;\n`).join(""),
    ...using(5),
  };
  const outcome = await after(files, using(2));
  expect(places(outcome)).toEqual(["cron.ts:5"]);
  expect(outcome.doubtful).toMatchObject([{ line: 3 }, { line: 4 }]);
  expect(places(await after(files, using(1)))).toHaveLength(4);
});

const PYTHON = {
  "app/util.py":
    "def shown(): pass\ndef _hidden(): pass\n@app.route(\n    '/',\n)\ndef view(): pass\n",
  "app/old.py": "X = 1\n",
  "app/run.py": "from .util import shown, _hidden, view\nfrom app import old\n",
};

test.each([
  [{}, ["app/old.py", "app/util.py:1", "app/util.py:2"]],
  [{ "pyproject.toml": "[build-system]\n" }, ["app/util.py:2"]],
])("Python with %j", async (files, expected) => {
  expect(
    places(await after({ ...PYTHON, ...files }, { "app/run.py": "from . import util\n" })),
  ).toEqual(expected);
});

test("Go's exports are public outside internal/", async () => {
  const files = {
    "a.go": "package a\n// lower does a thing.\nfunc lower() {}\nfunc Upper() {}\n",
    "internal/b/b.go": "package b\nfunc Inner() {}\n",
    "use.go": 'package a\nimport "m/internal/b"\nvar _ = f(lower, Upper, b.Inner)\n',
  };
  expect(places(await after(files, { "use.go": null }))).toEqual(["a.go:3", "internal/b/b.go:2"]);
});

test("a user of another function of the same name proves nothing", async () => {
  const define = "def get_palette(): pass\n";
  const outcome = await after(
    {
      "gif/core/palettes.py": define,
      "gif/run.py": "from core.palettes import get_palette\n",
      "plot/assets/palettes.py": define,
    },
    { "gif/core/palettes.py": null, "gif/run.py": null },
  );
  expect(outcome).toMatchObject({ observations: [], doubtful: [{ line: 1 }] });
});

test.each([
  ["app/a.ts", "import {\n  Star,\n} from './ui/icons.js';", "app/ui/icons.ts", true],
  ["app/a.ts", "import { Star } from './ui';", "app/ui/icons.ts", true],
  ["app/a.ts", "import * as all from '@/ui/icons';", "app/ui/icons.ts", true],
  ["app/a.ts", "import { Star } from '@acme/ui';", "packages/ui/src/icons.ts", true],
  ["app/a.js", "const { Star } = require('../icons');", "icons.js", true],
  ["app/a.ts", "import { Star } from 'pack';\nimport { B } from './icons';", "app/icons.ts", false],
  ["app/a.ts", "import { Star } from '@/old/icons';", "app/ui/icons.ts", false],
  ["app/a.py", "from .ui import (\n    Star,\n)", "app/ui/icons.py", true],
  ["app/a.py", "from . import icons", "app/icons.py", true],
  ["app/a.py", "from pack import Star\nimport app.icons", "app/icons.py", false],
  ["cmd/a.go", 'import "m/internal/ui"', "internal/ui/icons.go", true],
  ["cmd/a.go", 'import "other/ui"', "internal/ui/icons.go", false],
])("whether %s with %j reaches Star in %s", (path, text, home, expected) => {
  expect(canReach({ path, text }, "Star", home)).toBe(expected);
});

test.each([
  ["/** Kept for older clients. */\nexport function LOST() {}\n", 0],
  ["/** Keeps the total. */\nexport function LOST() {}\n", 1],
  ["export type LOST = z.infer<typeof schema>;\n", 0],
  [["LOST", "HOUR", "DAY", "WEEK"].map((it) => `export const ${it} = unit(1);\n`).join(""), 0],
])("what may be meant to stay is doubtful: %j", async (text, found) => {
  const run = (names) => ({ "run.ts": `import { ${names} } from './lib';\n` });
  const outcome = await after({ "lib.ts": text, ...run("LOST, HOUR, DAY") }, run("HOUR, DAY"));
  expect([outcome.observations.length, outcome.doubtful.length]).toEqual([found, 1 - found]);
});

test("a CommonJS export is no user, and a runner calls what a migration exports", async () => {
  const outcome = await after(
    {
      "a.js": "exports.tidy = () => {};\n",
      "migrations/a.js": "export function down() {}\ndown();\n",
    },
    { "a.js": "export const tidy = () => {};\n", "migrations/a.js": "export function down() {}\n" },
  );
  expect(places(outcome)).toEqual([]);
});

test("a program that only its test imported is doubtful", async () => {
  const outcome = await after(
    {
      "backfill.ts": "export default function main() {}\nvoid main();\n",
      "run.ts": "import f from './backfill';\n",
    },
    { "run.ts": "" },
  );
  expect([outcome.observations, outcome.doubtful]).toMatchObject([[], [{ path: "backfill.ts" }]]);
});

test.each([
  [
    "icons.tsx",
    [..."ABCDEF"].map((it) => `export const ${it}xIcon = 1;\n`).join("") +
      "export const OldIcon = 1;\n",
    0,
  ],
  ["icons.tsx", "export const AxIcon = 1;\nexport const OldIcon = 1;\n", 1],
  ["old.tsx", "const OldIcon = 1;\nexport { Old, OldIcon, OldTitle };\n", 0],
  ["stats.ts", "const OldIcon = gauge();\nexport { OldIcon };\n", 0],
  ["env.ts", "export const OldIcon = validate();\n", 0],
  ["components/ui/menu.tsx", "export const AxIcon = 1;\nexport const OldIcon = 1;\n", 0],
])(
  "a part of a set, or a call that is run for itself, is doubtful: %s",
  async (path, text, found) => {
    const from = `'./${path.replace(/\..*/, "")}';\n`;
    const rest = `import ${from}use(AxIcon, BxIcon, CxIcon, DxIcon, ExIcon, FxIcon);\n`;
    const files = {
      [path]: text,
      "components.json": "{}",
      "run.ts": `import { OldIcon } from ${from}${rest}`,
    };
    const outcome = await after(files, { "run.ts": rest });
    expect([outcome.observations.length, outcome.doubtful.length]).toEqual([found, 1 - found]);
  },
);

test("a file beside package.json may be a framework's", async () => {
  const outcome = await after(
    {
      "package.json": '{ "dependencies": { "site": "1" } }',
      "site-ssr.js": "export default 1;\n",
      "run.js": "import f from './site-ssr';\n",
    },
    { "run.js": "" },
  );
  expect([outcome.observations, outcome.doubtful]).toMatchObject([[], [{ path: "site-ssr.js" }]]);
});

test("code that got a comment or a task may be kept, and a copy is not ours to clean", async () => {
  const noted = (comment) => ({
    "src/lib.ts": LIB.replace("export function lost", `// ${comment}\n$&`),
  });
  const both = ["src/cart.ts", "src/lib.ts:3"];
  expect(places(await after({ ...APP, ...noted("Adds up.") }))).toEqual(both);
  expect(places(await after(APP, { ...DROP, ...noted("Adds up.") }))).toEqual(["src/cart.ts"]);
  expect(places(await after({ ...APP, ...noted("TODO: use this") }))).toEqual(["src/cart.ts"]);
  const licences = { LICENSE: "Copyright 2020 Ann\n", "src/LICENSE": "Copyright 2011 Bob\n" };
  expect(places(await after({ ...APP, ...licences }))).toEqual([]);
});

test.each([
  ["function lost() {}\nfunction kept() {}\nmodule.exports = { lost, kept };\n", ["lib.js:1"]],
  [
    "function lost() {}\nfunction kept() {}\nexport {\n  kept,\n  // Older (v1)\n  lost,\n};\n",
    ["lib.js:1"],
  ],
  ["exports.kept = () => {};\nexports.lost = () => {};\n", ["lib.js:2"]],
  ["function lost() {}\nexports.lost = lost;\n", ["lib.js:1"]],
  ["/** lost adds up. */\nexport function lost() {\n  throw 'lost: no';\n}\n", ["lib.js:2"]],
  ["function lost() {}\nexport { lost as kept };\n", []],
  ["function lost() {}\nmodule.exports = { kept: lost };\n", []],
  ["export const lost = table('lost');\nexport const kept = 1;\n", []],
])("a name that its own file repeats: %j", async (text, expected) => {
  const run = (names) => ({ "run.js": `const { ${names} } = require('./lib');\n` });
  expect(places(await after({ "lib.js": text, ...run("lost, kept") }, run("kept")))).toEqual(
    expected,
  );
});

test("a list of exports was no user, and a module that is passed on may have others", async () => {
  const lib = (list) => `function lost() {}\nfunction kept() {}\nmodule.exports = { ${list} };\n`;
  const moved = gitRepo({ "a/lib.js": lib("lost") }).commit({
    "a/lib.js": null,
    "b/lib.js": lib("lost"),
  });
  expect(places(await runCheck(check, moved))).toEqual([]);
  const run = (call) => ({ "run.js": `const lib = require('./lib');\n${call};\n` });
  const files = { "lib.js": lib("lost"), ...run("lib.lost()") };
  expect(places(await after(files, run("lib.other()")))).toEqual(["lib.js:1"]);
  expect(places(await after(files, run("lib[name]()")))).toEqual([]);
});

test("a plain module beside package.json is found, and a shim's names are not", async () => {
  const files = {
    "package.json": '{ "dependencies": { "express": "1" } }',
    "utils.js": "export const helper = 1;\n",
    "old.js": "// A compatibility shim.\n\nexport function lost() {}\n",
    "run.js": "import { helper } from './utils.js';\nimport { lost } from './old.js';\n",
  };
  expect(places(await after(files, { "run.js": "import './old.js';\n" }))).toEqual(["utils.js"]);
});

test.each([
  ["app", "util", ["util/a.go:2"]],
  ["example.com/app", "util", ["util/a.go:2"]],
  ["example.com/app", "pkg/util", []],
])("an export of the Go program %s, in %s", async (module, folder, expected) => {
  const files = {
    "go.mod": `module ${module}\n`,
    [`${folder}/a.go`]: "package util\nfunc Old() {}\n",
    "main.go": `package main\nimport "${module}/${folder}"\nvar _ = util.Old\n`,
  };
  expect(places(await after(files, { "main.go": "package main\n" }))).toEqual(expected);
});

test("a component that only its own displayName and a list of exports named never had a user", async () => {
  const old = 'const Menu = () => 1;\nMenu.displayName = "Menu";\nexport {\n  Menu,\n};\n';
  const outcome = await after(
    { ...APP, "src/menu.tsx": `export const other = 1;\n${old}` },
    { "src/menu.tsx": "export const other = 1;\nexport function Menu() {}\n" },
  );
  expect(places(outcome)).toEqual([]);
  expect(outcome.doubtful ?? []).toEqual([]);
});

test("an environment variable is no use of a constant of its name", async () => {
  const outcome = await after(
    {
      ...APP,
      "src/lib.ts": `${LIB}export const TOKEN = 1;\n`,
      "src/b.ts": "use(process.env.TOKEN);\n",
    },
    { "src/b.ts": "use();\n" },
  );
  expect(outcome).toMatchObject({ observations: [], doubtful: [] });
});

test("a file that a generator's settings name is doubtful", async () => {
  const outcome = await after({ ...APP, "codegen.yml": "generates:\n  ./src/lib.ts: {}\n" });
  expect(places(outcome)).toEqual(["src/cart.ts"]);
  expect(outcome.doubtful).toMatchObject([
    { path: "src/lib.ts", why: expect.stringContaining("codegen.yml") },
  ]);
});

test.each([
  ["dirs: ['./src/jobs']", []],
  ["dirs: ['./src']", ["src/jobs/mail.ts"]],
  ["alias: { jobs: './src/jobs' }", ["src/jobs/mail.ts"]],
])("a file in a folder that a tool's settings name with %s", async (setting, expected) => {
  const files = {
    "queue.config.ts": `export default { ${setting} };\n`,
    "src/jobs/mail.ts": "export const send = 1;\n",
    "run.ts": "import { send } from './src/jobs/mail';\n",
  };
  expect(places(await after(files, { "run.ts": "" }))).toEqual(expected);
});

test.each([
  ["def s01_start(): pass\ndef s02_old(): pass\ndef s03_end(): pass\n", "s02_old"],
  ['def old(\n    a,\n):\n    """An id.\n\n    Retained for early data.\n    """\n', "old"],
  ["# Legacy limits\nFIRST = 1\nSECOND = 2\n", "SECOND"],
])("a numbered family, or what says that it is kept, is doubtful: %s", async (text, name) => {
  const files = { "steps.py": text, "run.py": `import steps\nsteps.${name}\n` };
  const outcome = await after(files, { "run.py": "import steps\n" });
  expect([outcome.observations.length, outcome.doubtful.length]).toEqual([0, 1]);
});

test("its own default export, or a tag that is not imported, is no former user", async () => {
  const outcome = await after(
    {
      "a/star.tsx": "const Star = () => 1;\nexport default Star;\n",
      "types.ts": "export interface Banner {}\n",
      "page.vue": "<template>\n  <Banner />\n</template>\n",
    },
    { "a/star.tsx": "export const Star = () => 1;\n", "page.vue": "" },
  );
  expect(places(outcome)).toEqual([]);
});

test.each([
  ["{/*\n<Promo />\n*/}\n", []],
  ["// show(Promo());\n", []],
  ["// This replaces Promo.\n", ["src/offer.tsx"]],
  ["route({\n  // offer: Promo,\n});\n", []],
  ["const Promo = f;\n// Promo();\nPromo();\n", ["src/offer.tsx"]],
])("a file whose use may be commented out: %s", async (rest, expected) => {
  const files = {
    "src/offer.tsx": "export default () => 1;\n",
    "src/main.tsx": "import Promo from './offer';\n",
  };
  expect(places(await after(files, { "src/main.tsx": rest }))).toEqual(expected);
});

test.each([
  ["src/widgets/tabs.tsx", "use(<div data-slot='tabs' />);\n", 0],
  ["src/widgets/tabs.tsx", "use(cn('flex', props.class));\n", 0],
  ["src/widgets/tabs.tsx", "", 1],
  ["packages/ui/tabs.tsx", "use(<div data-slot='tabs' className={cn(own)} />);\n", 0],
  ["packages/ui/tabs.tsx", "use(<div className={cn(own)} />);\n", 1],
  ["src/components/ai-elements/tabs.tsx", "", 0],
  ["src/tabs.tsx", "export const TabLeft = 1;\nexport const TabRight = 1;\n", 0],
  ["src/tabs.tsx", "", 1],
])(
  "a component of a kit, or of a set that was mostly never used: %s",
  async (path, rest, found) => {
    const from = `'./${path}';\n`;
    const files = {
      "components.json": '{ "aliases": { "ui": "@/widgets" } }',
      [path]: `export const TabList = 1;\n${rest}`,
      "run.ts": `import { TabList } from ${from}`,
    };
    const outcome = await after(files, { "run.ts": `import ${from}` });
    expect([outcome.observations.length, outcome.doubtful.length]).toEqual([found, 1 - found]);
  },
);

test.each([
  ['@app.tool(\n    help="""Bakes.\n\nArgs:\n' + "    more\n".repeat(200) + '""",\n)\n', 0],
  ["@app.tool\n# Why.\n@cache\n", 0],
  ["@cache\n", 1],
  ["@app.tool\ndef _other():\n    run()\n", 1],
])("a function under a decorator of any length: %#", async (above, found) => {
  const oven = `${above}def _bake():\n    pass\n`;
  const outcome = await after({ "oven.py": `${oven}\n_bake()\n` }, { "oven.py": oven });
  expect(outcome.observations).toHaveLength(found);
});

test.each([
  ["src/legacy/oven.js", 0],
  ["db/migrate/0010-oven.js", 0],
  ["src/kitchen/oven.js", 1],
])("a name in %s", async (path, found) => {
  const oven = "function bake() {}\n";
  const outcome = await after({ [path]: `${oven}bake();\n` }, { [path]: oven });
  expect([outcome.observations.length, outcome.doubtful.length]).toEqual([found, 1 - found]);
});

test("a comment that came with the loss speaks for every constant under it", async () => {
  const outcome = await after(
    { "oven.py": "_A = 1\nHOT = [1]\nCOLD = [2]\nuse(HOT, COLD)\n", "main.py": "import oven\n" },
    { "oven.py": "_A = 1\n# Users give these.\nHOT = []\nCOLD = []\n" },
  );
  expect([outcome.observations.length, outcome.doubtful.length]).toEqual([0, 2]);
});

test.each([
  ["src/main.js", "", [1, 0]],
  ["examples/main.js", "", [0, 1]],
  ["public/main.js", "f(1);".repeat(1000), [0, 0]],
])("a name whose last user was %s", async (path, rest, expected) => {
  const outcome = await after(
    {
      "src/oven.js": "export function bake() {}\n",
      "src/index.js": "import './oven.js';\n",
      [path]: `import { bake } from '../src/oven.js';\n${rest}`,
    },
    { [path]: null },
  );
  expect([outcome.observations.length, outcome.doubtful.length]).toEqual(expected);
});

test.each([
  ["an attribute of a class", "a.py", "class Limits:\n    HEAT = 1\n", "HEAT = 1\n", 0],
  ["a setting in a branch", "a.py", "if x:\n    HEAT: int = 1\n", "HEAT = 1\n", 0],
  ["a value that is read", "a.py", "HEAT = 1\nif x:\n    y = HEAT\n", "HEAT = 1\n", 1],
  [
    "a docstring",
    "a.py",
    'class Burnt(Exception):\n    pass\ndef _f():\n    """Bakes.\n    Burnt: if late\n    """\n',
    "class Burnt(Exception):\n    pass\n",
    0,
  ],
  [
    "an imported namesake",
    "a.ts",
    "import {\n  Tray as Base,\n} from 'kit';\nfunction Tray() {}\n",
    "function Tray() {}\n",
    0,
  ],
  ["a cast", "a.ts", "function Tray() {}\nf(Tray as Base);\n", "function Tray() {}\n", 1],
  ["Flask's factory", "a.py", "def create_app(): 1\ncreate_app()\n", "def create_app(): 1\n", 0],
  ["Django's settings", "settings/web/csp.py", "HEAT = 1\nf(HEAT)\n", "HEAT = 1\n", 0],
])("the last mention in its own file was %s", async (_, path, before, now, found) => {
  const outcome = await after({ [path]: before }, { [path]: now });
  expect(outcome.observations).toHaveLength(found);
});

const icons = (length) =>
  Object.fromEntries(Array.from({ length }, (_, at) => [`src/icons/i${at}.svg`, "<svg/>"]));
const offering = (exports) => ({ "package.json": JSON.stringify({ private: true, exports }) });

test.each([
  ["src/icons/oven.ts", icons(10), 0],
  ["src/icons/oven.ts", icons(2), 1],
  ["src/oven.ts", offering({ "./stove": { import: "./src/oven.ts" } }), 0],
  ["src/oven.ts", offering({ ".": "./src/oven.ts" }), 1],
])("a name in a set of icons or under a listed subpath: %#", async (path, files, found) => {
  const from = `'../${path}';\n`;
  const outcome = await after(
    { ...files, [path]: "export const Oven = 1;\n", "app/run.ts": `import { Oven } from ${from}` },
    { "app/run.ts": `import ${from}` },
  );
  expect([outcome.observations.length, outcome.doubtful.length]).toEqual([found, 1 - found]);
});

test.each([
  ["src/notice.ts", "Use `ErrorBox` for errors.\n", 0],
  ["src/notice.ts", "Show errors.\n", 1],
  ["src/demo.ts", "", 0],
])("a file that is on offer is doubtful: %s %s", async (path, page, found) => {
  const outcome = await after(
    {
      "AGENTS.md": page,
      [path]: "export const ErrorBox = 1;\n",
      "app/run.ts": `import { ErrorBox } from '../${path}';\n`,
    },
    { "app/run.ts": "" },
  );
  expect([outcome.observations.length, outcome.doubtful.length]).toEqual([found, 1 - found]);
});

test.each([
  ["\tTray *string\n", 0],
  ["\tTray: 1,\n", 0],
  ["\tdata.Cache.Tray = 1\n", 0],
  ["\tvar a Tray\n", 1],
  ["\tfirst Tray\n", 1],
  ["\tTray{}.Run()\n", 1],
])("a Go field is no user of its namesake: %j", async (line, found) => {
  const outcome = await after(
    { "tray.go": "package main\n\ntype Tray struct{}\n", "main.go": `package main\n\n${line}` },
    { "main.go": "package main\n" },
  );
  expect(outcome.observations).toHaveLength(found);
});

test("an entry `name: name` in a list of exports is no former user", async () => {
  const oven = "function bake() {}\n";
  const outcome = await after(
    { "main.js": `${oven}module.exports = {\n  bake: bake,\n};\n` },
    { "main.js": oven },
  );
  expect(places(outcome)).toEqual([]);
});

test.each([
  ["import cmds\ngetattr(cmds, 'do_' + verb)()\n", 0],
  ["import cmds as c\ngetattr(c, f'do_{verb}')()\n", 0],
  ["import cmds\nvars(cmds)[verb]()\n", 0],
  ["import cmds\ngetattr(cmds, 'other', None)\n", 1],
  ["import cmds\ngetattr(self, verb)\n", 1],
])("a Python name may be looked up by a computed one: %j", async (main, found) => {
  const outcome = await after(
    { "cmds.py": "def do_sync(): 1\n", "main.py": "import sys, cmds\ncmds.do_sync()\n" },
    { "main.py": main },
  );
  expect([outcome.observations.length, outcome.doubtful.length]).toEqual([found, 1 - found]);
});

test("a Python file loses its user in a list of imports", async () => {
  const files = { "cmds.py": "x = 1\n", "main.py": "import sys, cmds as c\n" };
  expect(places(await after(files, { "main.py": "import sys\n" }))).toEqual(["cmds.py"]);
});

test.each([
  ["oven.js", "function café() {}\nfunction größe() {}\nfunction étage() {}\n"],
  ["oven.py", "def café(): 1\ndef größe(): 1\ndef étage(): 1\n"],
])("names with letters outside ASCII are read whole: %s", async (path, text) => {
  const outcome = await after({ [path]: `${text}café()\ngröße()\nétage()\n` }, { [path]: text });
  expect(outcome.observations.map(({ subject }) => subject)).toEqual(["café", "größe", "étage"]);
});

test("a key whose value only starts with its name is a use", async () => {
  const oven = "HEAT = 1\ndef f(): return {HEAT: HEAT_TEXT}\n";
  const outcome = await after(
    { "oven.py": oven, "main.py": "from oven import HEAT\n" },
    { "main.py": "import oven\n" },
  );
  expect(places(outcome)).toEqual([]);
});
