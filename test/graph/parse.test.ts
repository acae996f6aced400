import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parsedLanguageOf } from "../../src/graph/languages.js";
import { readFacts } from "../../src/graph/parse/parse.js";

const read = (path: string, text: string | Buffer) =>
  readFacts(path, parsedLanguageOf(path)!, Buffer.from(text));
const py = (body: string) => `def f(key, x, table):\n    ${body.replaceAll("\n", "\n    ")}\n`;
const go = (body: string) => `package a\nfunc f(key string, x int) {\n${body}\n}\n`;

describe("imports", () => {
  test("every form of TypeScript import has its line, and says whether it is type-only", async () => {
    const { imports } = await read(
      "a.ts",
      [
        '/// <reference path="ref.d.ts" />',
        'import a from "a"; // é😀 import x from "comment"',
        'import type { B } from "b";',
        'import { type C } from "c";',
        'import { type D, d } from "d";',
        'export * from "e";',
        'export type * from "f";',
        'import g = require("g");',
        'type H = import("h").H[];',
        "await import(`i`), require('j'), 'require(\"text\")';",
        "import(name);",
        'import "k";',
      ].join("\n"),
    );
    expect(
      imports.map((site) => `${site.line} ${site.specifier}${site.typeOnly ? " type" : ""}`),
    ).toEqual([
      "2 a",
      "3 b type",
      "4 c type",
      "5 d",
      "6 e",
      "7 f type",
      "8 g",
      "9 h type",
      "10 i",
      "10 j",
      "11 import(name)",
      "12 k",
      "1 ./ref.d.ts type",
    ]);
  });

  test("in Python, only what is under TYPE_CHECKING is type-only", async () => {
    const text =
      "import a.b as c, d\nif TYPE_CHECKING:\n    from ..e import (f as g, h)\nelse:\n    from . import *\nimport_module('i')\n";
    expect((await read("a.py", text)).imports).toEqual([
      { specifier: "a.b", line: 1, typeOnly: false },
      { specifier: "d", line: 1, typeOnly: false },
      { specifier: "..e", line: 3, typeOnly: true, names: ["f", "h"] },
      { specifier: ".", line: 5, typeOnly: false, names: [] },
      { specifier: "i", line: 6, typeOnly: false },
    ]);
  });

  test("CRLF, a byte-order mark and UTF-16 read like plain text", async () => {
    const text = 'package a\n// é\nimport (\n\t_ "b"\n)\n';
    const plain = await read("a.go", text);
    expect(plain.imports).toMatchObject([{ specifier: "b", line: 4 }]);
    expect(await read("a.go", `\ufeff${text.replaceAll("\n", "\r\n")}`)).toEqual(plain);
    expect(await read("a.go", Buffer.from(`\ufeff${text}`, "utf16le"))).toEqual(plain);
  });
});

describe("complexity", () => {
  test.each([
    ["a.ts", "function f() { if (a && b) {} else if (c ?? d) {} return e ? 1 : 2; }", { f: 6 }],
    [
      "a.ts",
      "function f() { switch (a) { case 1: case 2: default: } try {} catch {} for (;;) while (a) a ||= 1; }",
      { f: 7 },
    ],
    ["a.ts", "class A { m() { const g = () => a || b; if (g) {} } }", { "A.m": 2, "A.m.g": 2 }],
    ["a.js", "items.map((x) => x && <b />)", { "(map callback)": 2 }],
    [
      "a.py",
      py("if a and b: pass\nelif c: pass\nreturn [x for x in y if x] if z else 0"),
      { f: 7 },
    ],
    [
      "a.py",
      py("match x:\n  case 1: pass\n  case _: pass\ntry: pass\nexcept A: pass\ng = lambda: a or b"),
      { f: 3, "f.(lambda)": 2 },
    ],
    [
      "a.go",
      "package a\nfunc (s *S[T]) M() { if a && b+1 > 0 {}; for {}; switch x { case 1, 2: default: } }",
      { "S.M": 5 },
    ],
  ])("%s: %s", async (path, text, expected) => {
    const { functions } = await read(path, text);
    expect(Object.fromEntries(functions.map(({ name, complexity }) => [name, complexity]))).toEqual(
      expected,
    );
  });

  test("n branches make n + 1 in every language", () =>
    fc.assert(
      fc.asyncProperty(fc.nat(30), async (n) => {
        const files = [
          await read("a.ts", `function f() {${"if (a) b();".repeat(n)}}`),
          await read("a.py", py(`${"if a: b()\n".repeat(n)}pass`)),
          await read("a.go", go("if a { b() }\n".repeat(n))),
        ];
        expect(files.map(({ functions }) => functions[0].complexity)).toEqual([
          n + 1,
          n + 1,
          n + 1,
        ]);
      }),
      { numRuns: 15 },
    ));
});

describe("dynamic calls", () => {
  test.each([
    ["a.ts", "handlers[key](x)", ["handlers[key]"]],
    ["a.ts", "handlers[key]!(x); handlers.get(key)?.(x)", ["handlers[key]!", "handlers.get(key)"]],
    [
      "a.ts",
      "function f() { const h = handlers[key] ?? other; h(x); } function g(h) { h(); }",
      ["h"],
    ],
    [
      "a.ts",
      'credit(x); a.b(x); a["b"](x); a[0](); a[Symbol.iterator](); rows[i].save(); curry(a)(b)',
      [],
    ],
    ["a.py", py("return table[key](x)"), ["table[key]"]],
    ["a.py", py("h = TABLE.get(key)\nh(x)\ngetattr(x, key)()"), ["h", "getattr(x, key)"]],
    ["a.py", py("credit(x); Box[int](x); list[str](); table['a'](x); table[key].save()"), []],
    [
      "a.go",
      go("handlers[key](x)\n_ = s.table[key](x, 1)\nhandlers[key]()"),
      ["handlers[key]", "s.table[key]", "handlers[key]"],
    ],
    ["a.go", go("if h, ok := handlers[key]; ok { h(x) }"), ["h"]],
    ["a.go", go("credit(x)\nMap[int](x)\nMap[Item](x, 1)\nlo.Map[model.Item]()"), []],
  ])("%s: %s", async (path, text, expected) => {
    const { constructs } = await read(path, text);
    expect(
      constructs.filter(({ kind }) => kind === "dynamic-call").map(({ text }) => text),
    ).toEqual(expected);
  });
});

test.each([
  [
    "a.ts",
    "eval(a); new Function(a); let b: any = c as D, e = [] as const; f!; debugger; console.log(1)",
    "eval eval any cast non-null debugger print",
  ],
  [
    "a.ts",
    "try {} catch {}\ntry {} catch { /* why */ }\n// @ts-ignore\nconst f = () => { throw new Error('Not implemented') }",
    "empty-catch placeholder-body type-ignore",
  ],
  ["a.ts", "// eval(a)\nmodel.eval(); 'any'", ""],
  [
    "a.py",
    py("exec(eval(x))\ny: dict[str, Any] = cast(A, x)  # type: ignore\nassert x"),
    "exec eval any cast type-ignore assert",
  ],
  [
    "a.py",
    "try: a()\nexcept A: b()\nexcept Exception as e: b()\nexcept: pass\n",
    "broad-except broad-except empty-catch",
  ],
  [
    "a.py",
    'def f():\n  "Doc."\n  pass\nclass P(Protocol):\n  def g(self): ...\n@abstractmethod\ndef h(): ...\n',
    "placeholder-body",
  ],
  [
    "a.go",
    "package a\nfunc f[T any](x any, y interface{}) { fmt.Println(x.(int)); panic(1) }",
    "any any print cast panic",
  ],
])("constructs in %s: %s", async (path, text, expected) => {
  expect((await read(path, text)).constructs.map(({ kind }) => kind).join(" ")).toBe(expected);
});

test.each([
  [
    "a.ts",
    "interface A {} type B = 1; enum C {} class D extends Error {}",
    "A:interface B:alias C:enum D:class,exception",
  ],
  [
    "a.py",
    "@dataclass\nclass A: pass\nclass B(enum.StrEnum): pass\ntype C = int\n",
    "A:class,dataclass B:class,enum C:alias",
  ],
  [
    "a.go",
    "package a\ntype (\nA struct{}\nB interface{ M() }\nC = int\n)",
    "A:struct B:interface C:alias",
  ],
])("types in %s", async (path, text, expected) => {
  expect(
    (await read(path, text)).types.map(({ name, kinds }) => `${name}:${kinds}`).join(" "),
  ).toBe(expected);
});

describe("failure", () => {
  test.each([
    ["a.ts", 'import a from "a";\nconst = ;\n'],
    ["a.py", "import a\ndef f(:\n"],
    ["a.go", "package a\nfunc f( {\n"],
  ])("a syntax error in %s has its line and proves nothing", async (path, text) => {
    expect(await read(path, text)).toMatchObject({ failure: { line: 2 }, imports: [], lines: 2 });
  });

  test.each([
    ["a.js", "if (done) return;\nmodule.exports = 1"],
    ["a.js", "await ready;"],
    [
      "a.ts",
      "interface A<in out T> {}\n@Component({}) class B { constructor(@Inject() private c: C) {} }\nconst d = <D>e;",
    ],
    ["a.d.ts", "export const a: number;"],
    ["a.py", ""],
  ])("%s is valid: %s", async (path, text) => {
    expect((await read(path, text)).failure).toBeUndefined();
  });

  test.each([
    ["deep brackets", `a = ${"[".repeat(50_000)}${"]".repeat(50_000)}`],
    ["a long sum", `a = ${"b+".repeat(100_000)}1`],
    ["a long else-if chain", `${"if (a) b(); else ".repeat(60_000)};`],
    ["a long conditional", `a = ${"b ? c : ".repeat(100_000)}d`],
    ["a huge file", "a();\n".repeat(500_000)],
  ])("%s is refused, and the process lives", async (_, text) => {
    expect((await read("a.js", text)).failure).toBeDefined();
  });
});

test("a file that only looks deep is parsed", async () => {
  const text = `import "a";\nconst b = "${"(".repeat(5000)}";`;
  expect((await read("a.ts", text)).imports).toHaveLength(1);
});

describe("what is reached by a side door", () => {
  const specifiers = async (path: string, text: string) =>
    (await read(path, text)).imports.map(({ line, specifier, typeOnly, computed }) =>
      [line, computed ? "computed" : specifier, ...(typeOnly ? ["type"] : [])].join(" "),
    );

  test.each([
    ["a.js", 'const load = createRequire(import.meta.url);\nload("b");', ["2 b"]],
    ["a.js", 'mod.createRequire(url)("b"); module.require("c"); load("d");', ["1 b", "1 c"]],
    ["a.ts", 'import.meta.glob("./*.ts"); import.meta.resolve("b");', ["1 computed"]],
    ["a.js", 'require.context("./pages");', ["1 computed"]],
    [
      "a.js",
      '/**\n * @import { B } from "b"\n * @param {{ c: import("c").C }} x\n */',
      ["2 b type", "3 c type"],
    ],
    ["a.js", '/** @example await import("b") */\n// @type {import("c")}', []],
    ["a.ts", '/** @type {import("b").B} */', []],
    ["a.py", 'from importlib import import_module as load\nload("b")', ["1 importlib", "2 b"]],
  ])("%s: %s", async (path, text, expected) => {
    expect(await specifiers(path, text)).toEqual(expected);
  });

  test.each([
    ["a.js", "let run; run = table[key]; run(); other();"],
    ["a.py", py("if run := table.get(key):\n    run()\nother()")],
    ["a.go", go("var run = table[key]\nrun()\nother()")],
    ["a.go", go("run = table[key]\nrun()\nother()")],
  ])("a lookup that is called later is dynamic in %s: %s", async (path, text) => {
    expect((await read(path, text)).constructs).toMatchObject([
      { kind: "dynamic-call", text: "run" },
    ]);
  });
});
