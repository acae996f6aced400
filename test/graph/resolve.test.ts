import { describe, expect, test } from "vitest";
import { graphOf, json, resolved } from "./support.js";

describe("TypeScript and JavaScript", () => {
  const project = {
    ".gitignore": "dist/\n",
    "package.json": json({
      name: "root",
      workspaces: ["packages/*"],
      imports: { "#lib/*": "./dist/lib/*.js" },
      dependencies: {
        react: "^18",
        "@acme/core": "^1.0.0",
        "@acme/gone": "workspace:*",
        linked: "file:./tools/linked",
      },
      devDependencies: { "@types/estree": "1" },
    }),
    "tsconfig.json":
      '{ // not installed\n"extends": ["@tsconfig/node20/tsconfig.json", "./base.json"], }',
    "base.json": json({ compilerOptions: { baseUrl: "src", paths: { "@/*": ["./*"] } } }),
    "src/b.ts": "",
    "src/lib/index.tsx": "",
    "src/lib/util.ts": "",
    "src/icon.svg": "",
    "dist/built.js": "",
    "node_modules/stray/index.js": "",
    "packages/core/package.json": json({
      name: "@acme/core",
      exports: {
        ".": { types: "./dist/main.d.ts", import: "./dist/main.js" },
        "./x/*": "./dist/esm/extra/*.js",
      },
    }),
    "packages/core/src/main.ts": "",
    "packages/core/src/extra/one.ts": "",
    "tools/linked/package.json": json({ name: "other-name" }),
    "tools/linked/index.js": "",
    "test/package.json": json({ workspaces: ["fixture"] }),
    "test/fixture/package.json": json({ name: "react" }),
    "test/fixture/index.js": "",
  };

  test.each([
    ["./b.js", "src/b.ts"],
    ["./lib", "src/lib/index.tsx"],
    ["./icon.svg?raw", "src/icon.svg"],
    ["@/lib/util", "src/lib/util.ts"],
    ["lib/util", "src/lib/util.ts"],
    ["#lib/util", "src/lib/util.ts"],
    ["@acme/core", "packages/core/src/main.ts"],
    ["@acme/core/x/one", "packages/core/src/extra/one.ts"],
    ["@acme/core/src/extra/one", "packages/core/src/extra/one.ts"],
    ["linked", "tools/linked/index.js"],
    ["react/jsx-runtime", "package:react"],
    ["estree", "package:estree"],
    ["npm:@scope/name@2/sub", "package:@scope/name"],
    ["node:fs/promises", "standard:fs"],
    ["path", "standard:path"],
    ["./missing", "unresolved"],
    ["@/missing", "unresolved"],
    ["@acme/core/missing", "unresolved"],
    ["@acme/gone", "unresolved"],
    ["../dist/built.js", "unresolved"],
    ["stray", "unresolved"],
    ["", "unresolved"],
  ])("%s leads to %s", async (specifier, expected) => {
    expect(
      await resolved({ ...project, "src/a.ts": `import "${specifier}";` }, "src/a.ts"),
    ).toEqual([expected]);
  });

  test("of b.js and b.ts, each language takes its own", async () => {
    const files = {
      "b.js": "",
      "b.ts": "",
      "a.js": 'import "./b.js";',
      "a.ts": 'import "./b.js";',
    };
    expect([await resolved(files, "a.js"), await resolved(files, "a.ts")]).toEqual([
      ["b.js"],
      ["b.ts"],
    ]);
  });

  test("a damaged tsconfig.json loses only the imports that need it", async () => {
    const files = { "tsconfig.json": "{", "b.ts": "", "a.ts": 'import "./b"; import "@/b";' };
    expect(await resolved(files, "a.ts")).toEqual(["b.ts", "unresolved"]);
  });

  test("a pnpm member stands for its name, and one that is left out does not", async () => {
    const files = {
      "pnpm-workspace.yaml": "packages:\n  - libs/*\n  - '!libs/out'\n",
      "package.json": json({ dependencies: { in: "^1", out: "^1" } }),
      "libs/in/package.json": json({ name: "in", main: "lib/index.js" }),
      "libs/in/src/index.ts": "",
      "libs/out/package.json": json({ name: "out" }),
      "libs/out/index.js": "",
      "a.ts": 'import "in"; import "out";',
    };
    expect(await resolved(files, "a.ts")).toEqual(["libs/in/src/index.ts", "package:out"]);
  });
});

describe("Python", () => {
  const project = {
    "pyproject.toml":
      '[project]\nname = "shop"\ndependencies = ["PyYAML>=6", "redis", "space-core"]\n',
    "requirements/dev.txt": "# tools\npython-dateutil==2\n",
    "src/shop/__init__.py": "",
    "src/shop/db/__init__.py": "",
    "src/shop/db/models.py": "",
    "src/shop/web/forms.py": "",
    "src/shop/web/redis.py": "",
    "src/space/ours.py": "",
    "libs/money/pyproject.toml": "",
    "libs/money/src/money/__init__.py": "",
    "tests/fixtures/demo/setup.py": "",
    "tests/fixtures/demo/yaml.py": "",
    "src/parser/lexer.py": "",
    "src/shop/web/json.py": "",
  };

  test.each([
    ["import shop.db.models", ["src/shop/db/models.py"]],
    ["from shop.db import models, connect", ["src/shop/db/models.py", "src/shop/db/__init__.py"]],
    ["from shop.db.models import A, B", ["src/shop/db/models.py"]],
    ["from . import forms", ["src/shop/web/forms.py"]],
    ["from ..db import *", ["src/shop/db/__init__.py"]],
    ["from space import ours", ["src/space/ours.py"]],
    ["from space.core import theirs", ["package:space"]],
    ["import yaml, dateutil.parser, redis", ["package:yaml", "package:dateutil", "package:redis"]],
    ["import os.path, json", ["standard:os", "standard:json"]],
    ["from parser import lexer", ["src/parser/lexer.py"]],
    ["import money", ["libs/money/src/money/__init__.py"]],
    ["import shop.missing", ["unresolved"]],
    ["from .missing import a", ["unresolved"]],
    ["from ...... import a", ["unresolved"]],
    ["import undeclared", ["unresolved"]],
  ])("%s", async (statement, expected) => {
    const from = "src/shop/web/views.py";
    expect(await resolved({ ...project, [from]: statement }, from)).toEqual(expected);
  });

  test("a script imports its neighbours, and a test imports from src/", async () => {
    const files = { ...project, "tests/helpers.py": "", "tests/a.py": "import helpers, shop" };
    expect(await resolved(files, "tests/a.py")).toEqual([
      "tests/helpers.py",
      "src/shop/__init__.py",
    ]);
  });
});

describe("Go", () => {
  const project = {
    "go.mod":
      "module example.com/shop // ours\n\nrequire (\n\texample.com/shop/sdk v1.0.0\n\texample.com/dep/v2 v2.0.0 // indirect\n)\nrequire example.com/fork v1.0.0\nreplace example.com/fork => ./forks/fork\n",
    "root.go": "package shop",
    "db/db.go": "package db",
    "forks/fork/x/x.go": "package x",
    "tools/go.mod": "module example.com/tools",
    "tools/gen/gen.go": "package gen",
  };

  test.each([
    ["example.com/shop", "."],
    ["example.com/shop/db", "db"],
    ["example.com/fork/x", "forks/fork/x"],
    ["example.com/tools/gen", "tools/gen"],
    ["example.com/shop/sdk/client", "package:example.com/shop/sdk"],
    ["example.com/dep/v2/sub", "package:example.com/dep/v2"],
    ["net/http", "standard:net/http"],
    ["example.com/shop/missing", "unresolved"],
    ["example.com/shopping", "unresolved"],
  ])("%s leads to %s", async (specifier, expected) => {
    const files = { ...project, "cmd/main.go": `package main\nimport "${specifier}"` };
    expect(await resolved(files, "cmd/main.go")).toEqual([expected]);
  });
});

describe("a relative import of a script", () => {
  test("means the folder when it ends in a dot or a slash", async () => {
    const imports = ["..", "../", "../../lib", "./.."].map((to) => `import "${to}";`).join("");
    const files = { "lib.ts": "", "lib/index.ts": "", "lib/deep/a.ts": imports };
    expect(await resolved(files, "lib/deep/a.ts")).toEqual([
      "lib/index.ts",
      "lib/index.ts",
      "lib.ts",
      "lib/index.ts",
    ]);
  });

  test("is answered for each language by itself", async () => {
    const files = { "a.js": 'import "./c.js"', "b.ts": 'import "./c.js"', "c.js": "", "c.ts": "" };
    const graph = await graphOf(files);
    expect(graph.flatMap(({ imports }) => imports.map(({ target }) => target))).toEqual([
      "c.js",
      "c.ts",
    ]);
  });

  test("follows rootDirs", async () => {
    const tsconfig = json({ compilerOptions: { rootDirs: ["src", "made"] } });
    const files = { "tsconfig.json": tsconfig, "src/a.ts": 'import "./b"', "made/b.ts": "" };
    expect(await resolved(files, "src/a.ts")).toEqual(["made/b.ts"]);
  });
});

test("a fixture does not stand in for a package whose types are declared", async () => {
  const files = {
    "package.json": json({ devDependencies: { "@types/mdast": "1" } }),
    "fixtures/x/package.json": json({ name: "mdast" }),
    "fixtures/x/index.js": "",
    "a.ts": 'import type { Root } from "mdast";',
  };
  expect(await resolved(files, "a.ts")).toEqual(["package:mdast"]);
});

test("an undeclared import may mean a fixture's package in a test, and not in source", async () => {
  const files = {
    "fixtures/x/package.json": json({ name: "x" }),
    "fixtures/x/index.js": "",
    "a.ts": 'import "x";',
    "a.test.ts": 'import "x";',
  };
  expect(await resolved(files, "a.ts")).toEqual(["unresolved"]);
  expect(await resolved(files, "a.test.ts")).toEqual(["fixtures/x/index.js"]);
});
