import { describe, expect, test } from "vitest";
import { type Files, gitRepo, type TestRepo } from "../../support/repo.js";
import { afterDeleting, fence, run } from "./support.js";

async function verdict(repo: TestRepo) {
  const { observations, doubtful = [] } = await run(repo);
  if (observations.length > 0) return observations.map(({ quote }) => quote).join(" ");
  return doubtful.length > 0 ? "doubtful" : "clean";
}

const afterChange = (text: string, before: Files, after: Files) =>
  verdict(gitRepo({ "README.md": `# Kiln\n\n${text}\n`, ...before }).commit(after));

describe("paths that an agent file invents", () => {
  test.each([
    ["It starts in `src/main.ts`. Helpers are in `src/utils.ts`.", "src/main.ts src/utils.ts"],
    ["Helpers live in `src/utils/`.", "src/utils/"],
    ["Run `./scripts/setup.sh` first.", "./scripts/setup.sh"],
    ["It starts in `src/main.py`.\n\nHelpers are in `src/utils.py`.", "doubtful"],
    ["Routes are in `app/routes.ts`.", "doubtful"],
    ["Traces go to `out/traces/`.", "doubtful"],
    ["Name it `src/my-thing.ts`.", "clean"],
  ])("%s", async (text, expected) => {
    expect(await verdict(gitRepo({ "CLAUDE.md": text, "src/index.ts": "" }))).toBe(expected);
  });
});

describe("a removed flag", () => {
  const python = 'parser.add_argument("--fast")\n';
  test.each([
    ["python main.py", "main.py", python],
    ["python -m cli", "cli.py", python],
    ["python -m kiln", "kiln/__main__.py", python],
    ["./cli.py", "cli.py", python],
    ["uv run python scripts/train.py", "scripts/train.py", python],
    ["node cli.js", "cli.js", 'program.option("--fast");\n'],
    ["go run .", "main.go", 'package main\nvar v = flag.Bool("fast", false, "")\n'],
    ["cargo run --", "src/main.rs", 'Arg::new("a").long("fast")\n'],
  ])("of %s", async (command, path, code) => {
    const text = fence("sh", `${command} --fast`).join("\n");
    expect(await afterChange(text, { [path]: code }, { [path]: "\n" })).toBe("--fast");
  });

  test("is not another script's", async () => {
    const before = { "cli.py": python, "other.py": "\n" };
    expect(await afterChange("`python other.py --fast`", before, { "cli.py": "\n" })).toBe("clean");
  });

  test.each([
    ["Pass `--fast` to skip the checks.", "--fast"],
    ["Pass `--fast` to git.", "doubtful"],
    ["Give `oven` the flag `--fast`.", "doubtful"],
    ["Pass `--fast` to skip.\n\n`oven bake --fast`", "doubtful"],
  ])("in the program's README: %s", async (text, expected) => {
    const before = { "package.json": '{"bin":{"kiln":"cli.js"}}', "cli.js": 'p.option("--fast")' };
    expect(await afterChange(text, before, { "cli.js": "\n" })).toBe(expected);
  });
});

test.each([
  ["## Dependencies\n\n- axios\n- zod", "axios"],
  ["## Dependencies\n\n- axios: HTTP client", "axios"],
  ["This project uses zod for schemas and axios for HTTP.", "axios"],
  ["Built with [axios](https://axios.example).", "axios"],
  ["If your app uses axios, wrap it.", "doubtful"],
  ["## Alternatives\n\n- axios", "clean"],
])("a dropped dependency: %s", async (text, expected) => {
  const before = { "package.json": '{"dependencies":{"axios":"1","zod":"1"}}' };
  const after = { "package.json": '{"dependencies":{"zod":"1"}}' };
  expect(await afterChange(text, before, after)).toBe(expected);
});

test.each([
  ["scripts/deploy.sh", {}, "scripts/deploy.sh"],
  ["src/parser.ts", {}, "src/parser.ts"],
  ["src/parser.ts", { "src/parser.pegjs": "" }, "doubtful"],
  ["src/parser.ts", { "src/a.ts": 'import "./parser";' }, "doubtful"],
  ["src/parser.ts", { Makefile: "all:\n\tgen src/parser.ts" }, "doubtful"],
  ["src/local_settings.py", {}, "clean"],
  ["src/settings.json", {}, "clean"],
])("%s, removed and now ignored, beside %o", async (path, others, expected) => {
  const before = { [path]: "it\n", "src/a.ts": "", ...others };
  const after = { [path]: null, ".gitignore": path };
  expect(await afterChange(`See \`${path}\`.`, before, after)).toBe(expected);
});

test.each([
  ["Node 16+", "Node 16+"],
  ["- Node.js >= 16", "Node.js >= 16"],
  ["Streams are faster on Node 16+.", "doubtful"],
  ["The latest version is 1.0.0.", "1.0.0"],
  ["Version 1.0.0", "1.0.0"],
  ["Version 1.0.0 brought streams.", "doubtful"],
])("an old version: %s", async (text, expected) => {
  const manifest = (version: string, node: string) => ({
    "package.json": JSON.stringify({ name: "kiln", version, engines: { node } }),
  });
  expect(await afterChange(text, manifest("1.0.0", ">=16"), manifest("2.0.0", ">=20"))).toBe(
    expected,
  );
});

test.each([
  ["glaze.ts", "", "parser.ts"],
  ["glaze.ts", "$ tree src", "doubtful"],
  ["index.ts", "", "doubtful"],
])("a small tree whose other entry is %s %s", async (other, command, expected) => {
  const drawing = fence("", command, "src/", "├── parser.ts", `└── ${other}`).join("\n");
  const repo = afterDeleting(["src/parser.ts"], { "README.md": drawing, [`src/${other}`]: "" });
  expect(await verdict(repo)).toBe(expected);
});

test.each([
  ["```rust\n{{#include x.rs:main}}\n```", "x.rs"],
  ["{{#include x.rs}}", "x.rs"],
  ["```hbs\n\\{{#include x.rs}}\n```", "clean"],
])("mdBook's %s", async (text, expected) => {
  const book = { "book.toml": "[book]", "src/SUMMARY.md": "- [a](a.md)", "src/a.md": text };
  expect(await verdict(afterDeleting(["src/x.rs"], book))).toBe(expected);
});

test.each([
  [{}, "api/a.md api/b.md api/c.md"],
  [{ Makefile: "all:\n\ttypedoc --out api" }, "doubtful"],
])("README links that never worked, beside %o", async (others, expected) => {
  const text = "[a](api/a.md)\n[b](api/b.md)\n[c](api/c.md)\n";
  expect(await verdict(gitRepo({ "README.md": text, ...others }))).toBe(expected);
});
