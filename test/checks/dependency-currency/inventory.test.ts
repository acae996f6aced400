import fc from "fast-check";
import { expect, test } from "vitest";
import { inventoryOf } from "../../../src/checks/dependency-currency/inventory.js";
import { readProjects, type Scope } from "../../../src/checks/dependency-currency/projects.js";
import { Repo } from "../../../src/repo/repo.js";
import { type Files, plainFolder } from "../../support/repo.js";
import { json } from "./services.js";

async function read(files: Files, scope?: Scope) {
  const projects = await readProjects(new Repo(plainFolder(files).root, false), scope);
  const all = inventoryOf(projects);
  const brief = all
    .map((it) => `${it.name}@${it.origin === "remote" ? "remote" : it.version} ${it.use}`)
    .sort();
  const placed = all
    .map(
      (it) =>
        `${it.name}@${it.origin === "remote" ? "remote" : it.version} ${it.use} ${it.path}:${it.line}`,
    )
    .sort();
  return { ...projects, brief, placed, all };
}

const NPM_APP = json({
  dependencies: { "@s/a": "^1.0.0", old: "npm:b@^2.0.0", mine: "file:mine" },
  devDependencies: { g: "corp/g#main" },
});
const NPM_LOCKS: Record<string, [file: string, text: string]> = {
  "npm 1": [
    "package-lock.json",
    json({
      dependencies: {
        "@s/a": { version: "1.2.0", dependencies: { b: { version: "3.0.0" } } },
        old: { version: "npm:b@2.1.0" },
        mine: { version: "file:mine" },
        g: { version: "github:corp/g#abc1234" },
      },
    }),
  ],
  "npm 3": [
    "package-lock.json",
    json({
      packages: {
        "node_modules/@s/a": { version: "1.2.0" },
        "node_modules/@s/a/node_modules/b": { version: "3.0.0" },
        "node_modules/old": { name: "b", version: "2.1.0" },
        "node_modules/mine": { link: true },
        "node_modules/g": {
          version: "1.0.0",
          resolved: "git+ssh://git@git.test/corp/g.git#abc1234",
        },
      },
    }),
  ],
  "pnpm 5": [
    "pnpm-lock.yaml",
    `lockfileVersion: 5.4
dependencies: { '@s/a': 1.2.0_b@3.0.0, old: /b/2.1.0, mine: 'link:mine' }
devDependencies: { g: git.test/corp/g/abc }
packages:
  /@s/a/1.2.0_b@3.0.0:
    dev: false
  /b/2.1.0:
    dev: false
  /b/3.0.0:
    dev: false
  git.test/corp/g/abc:
    { name: g, version: 1.0.0, resolution: { type: git } }
`,
  ],
  ...Object.fromEntries(
    [
      [6, "/"],
      [9, ""],
    ].map(([format, slash]) => [
      `pnpm ${format}`,
      [
        "pnpm-lock.yaml",
        `lockfileVersion: '${format}.0'
importers:
  .:
    dependencies:
      '@s/a': { version: 1.2.0(b@3.0.0) }
      old: { version: ${slash}b@2.1.0 }
      mine: { version: 'link:mine' }
    devDependencies:
      g: { version: g@git.test/abc }
packages:
  '${slash}@s/a@1.2.0':
    dev: false
  ${slash}b@2.1.0:
    dev: false
  ${slash}b@3.0.0:
    dev: false
  g@git.test/abc:
    { name: g, resolution: { type: git } }
`,
      ],
    ]),
  ),
  "pnpm with two documents": [
    "pnpm-lock.yaml",
    `---
lockfileVersion: '9.0'
packages:
  b@3.0.0:
    dev: false
---
lockfileVersion: '9.0'
importers:
  .:
    dependencies:
      '@s/a': { version: 1.2.0 }
      old: { version: b@2.1.0 }
packages:
  '@s/a@1.2.0':
    dev: false
  b@2.1.0:
    dev: false
`,
  ],
  Bun: [
    "bun.lock",
    `{
  "lockfileVersion": 1,
  "workspaces": { "": { "name": "app", }, },
  "packages": {
    "@s/a": ["@s/a@1.2.0", "", {}, "sha512-x"],
    "old": ["b@2.1.0", "", {}, "sha512-x"],
    "mine": ["mine@file:mine", {}],
    "g": ["g@github:corp/g#abc1234", {}, "corp-g-abc1234"],
    "@s/a/b": ["b@3.0.0", "", {}, "sha512-x"],
  }
}
`,
  ],
  "Yarn 1": [
    "yarn.lock",
    `"@s/a@^1.0.0", "@s/a@^1.1.0":\n  version "1.2.0"\n\n"old@npm:b@^2.0.0":\n  version "2.1.0"\n\nb@^3.0.0:\n  version "3.0.0"\n\n"mine@file:mine":\n  version "0.0.0"\n\n"g@corp/g#main":\n  version "1.0.0"\n`,
  ],
  "Yarn 4": [
    "yarn.lock",
    [
      "__metadata:\n  version: 8\n",
      ...[
        ["@s/a@npm:^1.0.0, @s/a@npm:^1.1.0", "1.2.0", "@s/a@npm:1.2.0"],
        ["old@npm:b@^2.0.0", "2.1.0", "b@npm:2.1.0"],
        ["b@npm:^3.0.0", "3.0.0", "b@npm:3.0.0"],
        ["app@workspace:.", "0.0.0", "app@workspace:."],
        ["g@corp/g#main", "1.0.0", "g@https://git.test/corp/g.git#commit=abc"],
      ].map(
        ([key, version, resolution]) =>
          `"${key}":\n  version: ${version}\n  resolution: "${resolution}"\n`,
      ),
    ].join("\n"),
  ],
};

const SAVED_AS: Record<string, (text: string) => string | Uint8Array> = {
  plain: (text) => text,
  "with CRLF and a BOM": (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`,
  "with trailing spaces": (text) => text.replaceAll("\n", "  \n"),
  "as UTF-16": (text) => Buffer.from(`\ufeff${text}`, "utf16le"),
};

test.each(
  Object.keys(NPM_LOCKS).flatMap((tool) => Object.keys(SAVED_AS).map((form) => [tool, form])),
)("the lockfile of %s, saved %s", async (tool, form) => {
  const [file, text] = NPM_LOCKS[tool];
  const { brief, all } = await read({
    "package.json": SAVED_AS[form](NPM_APP),
    [file]: SAVED_AS[form](text),
  });
  expect(brief).toEqual([
    "@s/a@1.2.0 production",
    "b@2.1.0 production",
    "b@3.0.0 transitive",
    "g@remote dev",
  ]);
  expect(text.split("\n")[all.at(-1).line - 1]).toMatch(/\bb\b/);
});

test.each([
  [
    "package-lock.json",
    json({ packages: { "apps/web": {}, "node_modules/a": { version: "1.5.0" } } }),
  ],
  [
    "pnpm-lock.yaml",
    "lockfileVersion: '9.0'\nimporters:\n  apps/web:\n    dependencies:\n      a: { version: 1.5.0 }\npackages:\n  a@1.5.0: {}\n",
  ],
  ["yarn.lock", 'a@^1.0.0:\n  version "1.5.0"\n'],
])("%s covers the members of its workspace, and no other folder", async (file, text) => {
  const member = json({ dependencies: { a: "^1.0.0" } });
  const { placed } = await read({
    "package.json": json({ workspaces: ["apps/*"] }),
    [file]: text,
    "apps/web/package.json": member,
    "site/package.json": member,
  });
  expect(placed).toEqual([
    "a@1.5.0 production apps/web/package.json:3",
    "a@undefined production site/package.json:3",
  ]);
});

test("requirements files, as people and pip-compile write them", async () => {
  const { placed, gaps } = await read({
    "requirements.txt": [
      "# pinned",
      "Django[argon2] == 3.2.1 ; python_version < '3.12'  # LTS",
      "asgiref==3.4.1 \\",
      "    --hash=sha256:abc",
      "    # via django",
      "flask>=2,==2.*",
      "-e .",
      "git+https://git.test/corp/tool.git@main#egg=tool",
      "-r extra.pip",
      "what is this?",
    ].join("\n"),
    "extra.pip": "-r requirements.txt\nsix==1.0\n    # via -r extra.in",
    "requirements-dev.txt": "pytest==7.0",
  });
  expect(placed).toEqual([
    "asgiref@3.4.1 transitive requirements.txt:3",
    "django@3.2.1 production requirements.txt:2",
    "flask@undefined production requirements.txt:6",
    "pytest@7.0 dev requirements-dev.txt:1",
    "six@1.0 production extra.pip:2",
    "tool@remote production requirements.txt:8",
  ]);
  expect(gaps).toMatchObject([{ message: "Not read in requirements.txt: requirements.txt:10." }]);
});

const locked = (name: string, version: string, rest = "") =>
  `[[package]]\nname = "${name}"\nversion = "${version}"\n${rest}\n`;
const PYTHON_LOCK = locked("my-lib", "2.1") + locked("pytest", "7.0") + locked("six", "1.0");

test.each<[string, Files]>([
  [
    "uv",
    {
      "pyproject.toml":
        '[project]\ndependencies = [\n  "My_Lib>=2",\n]\n[dependency-groups]\nqa = ["pytest"]',
      "uv.lock": PYTHON_LOCK + locked("app", "1", 'source = { editable = "." }'),
    },
  ],
  [
    "Poetry",
    {
      "pyproject.toml":
        '[tool.poetry.dependencies]\npython = "^3.9"\n"my.lib" = { version = "^2" }\n\n[tool.poetry.group.qa.dependencies]\npytest = "*"',
      "poetry.lock": PYTHON_LOCK,
    },
  ],
  [
    "Pipenv",
    {
      Pipfile: '\n[packages]\nmy_lib = "*"\n\n[dev-packages]\npytest = "*"',
      "Pipfile.lock": json({
        default: { "my-lib": { version: "==2.1" }, six: { version: "==1.0" } },
        develop: { pytest: { version: "==7.0" } },
      }),
    },
  ],
])("a project of %s", async (_, files) => {
  const { brief, all } = await read(files);
  expect(brief).toEqual(["my-lib@2.1 production", "pytest@7.0 dev", "six@1.0 transitive"]);
  expect(all.slice(0, 2).map(({ line }) => line)).toEqual([3, 6]);
});

test("go.mod, with replacements", async () => {
  const goMod = `module x.test/app\ngo 1.22\nrequire (\n\tx.test/a v1.0.0\n\tx.test/b v0.2.0 // indirect\n\tx.test/c v1.0.0\n\tx.test/d v1.0.0\n)\nreplace x.test/c => ../c\nreplace x.test/d v1.0.0 => x.test/fork v1.1.0\nexclude x.test/e v1.0.0`;
  expect((await read({ "go.mod": goMod })).placed).toEqual([
    "x.test/a@v1.0.0 production go.mod:4",
    "x.test/b@v0.2.0 transitive go.mod:5",
    "x.test/fork@v1.1.0 production go.mod:10",
  ]);
});

test("a Cargo workspace, with inherited, renamed and target dependencies", async () => {
  const source = 'source = "sparse+https://index.test/"';
  const { placed } = await read({
    "Cargo.toml": '[workspace]\nmembers = ["cli"]\n[workspace.dependencies]\nrand = "0.7"',
    "cli/Cargo.toml": `[package]\nname = "cli"\n[dependencies]\nrand.workspace = true\n[target.'cfg(unix)'.dev-dependencies.sys]\npackage = "libc"\nversion = "0.2"`,
    "Cargo.lock":
      locked("cli", "1.0.0") +
      locked("libc", "0.2.9", source) +
      locked("rand", "0.7.3", source) +
      locked("rand", "0.8.5", source),
  });
  expect(placed).toEqual([
    "libc@0.2.9 dev cli/Cargo.toml:5",
    "rand@0.7.3 production Cargo.toml:4",
    "rand@0.8.5 transitive Cargo.lock:14",
  ]);
});

test("fixtures and vendored code are left out until Paths names them", async () => {
  const files = {
    "test/fixtures/a/requirements.txt": "a==1",
    "vendor/b/package.json": "{ broken",
    "tests/requirements.txt": "c==1",
  };
  expect(await read(files)).toMatchObject({
    brief: ["c@1 dev"],
    gaps: [],
    notes: [expect.stringContaining("2 manifests")],
  });
  expect((await read(files, { paths: ["test/fixtures"], exclude: [] })).brief).toEqual(["a@1 dev"]);
  expect((await read(files, { paths: [], exclude: ["tests"] })).brief).toEqual([]);
});

test("a lockfile cut at any point is read or is a gap, and never a crash", async () => {
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom(...Object.values(NPM_LOCKS)),
      fc.nat(400),
      async ([file, text], length) => {
        const { lockfiles, gaps } = await read({
          "package.json": NPM_APP,
          [file]: text.slice(0, length),
        });
        expect(gaps.length).toBe(lockfiles[0].content ? 0 : 1);
      },
    ),
  );
});

test("a member of a Bun workspace gets the version filed under its name", async () => {
  const { placed } = await read({
    "web/package.json": json({ dependencies: { a: "^1" } }),
    "bun.lock": json({
      lockfileVersion: 1,
      workspaces: { web: { name: "@x/web" } },
      packages: { a: ["a@2.0.0", ""], "@x/web/a": ["a@1.5.0", ""] },
    }),
  });
  expect(placed).toEqual([
    expect.stringMatching(/^a@1.5.0 production web/),
    expect.stringMatching(/^a@2.0.0 transitive bun.lock/),
  ]);
});

test("a published release of the repository's own module is a dependency", async () => {
  const requiring = (version) => `module x.test/tool\ngo 1.22\nrequire x.test/lib ${version}\n`;
  const { brief } = await read({
    "go.mod": "module x.test/lib\ngo 1.22\n",
    "old/go.mod": requiring("v1.2.0"),
    "new/go.mod": requiring("v0.0.0-00010101000000-000000000000"),
    "package.json": json({ name: "own", version: "2.0.0" }),
    "old/package.json": json({ dependencies: { own: "1.0.0" } }),
    "new/package.json": json({ dependencies: { own: "2.0.0" } }),
  });
  expect(brief).toEqual(["own@1.0.0 production", "x.test/lib@v1.2.0 production"]);
});
