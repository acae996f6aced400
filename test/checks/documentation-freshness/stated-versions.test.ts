import { expect, test } from "vitest";
import { gitRepo } from "../../support/repo.js";
import { expectStale, fence, found } from "./support.js";

const json = (fields: object) => JSON.stringify({ name: "kiln", ...fields });
const python = (least: string) => `[project]\nname = "kiln"\nrequires-python = ">=${least}"\n`;

test("a stack names the major version of a package that has moved on", async () => {
  const app = (next: string, react: string) => ({
    "web/package.json": json({ private: true, dependencies: { next, react, glaze: "^9.0.0" } }),
  });
  await expectStale(
    "AGENTS.md",
    [
      "# Tech stack",
      "- Next.js 14 with the app router STALE",
      "- **Frontend**: React 18 and Vite STALE",
      "- React 18+ for plugins",
      "- React 19.0 for pages",
      "- Glaze 2 colours",
      "- [Tips](https://kiln.example/tips) - React 18 patterns",
      "# Notes",
      "React 18 brought concurrent rendering.",
    ],
    app("^14.1.0", "^18.2.0"),
    app("^15.0.0", "^19.2.0"),
  );
});

test("a stack is right while one package still has that version", async () => {
  const app = (react: string) => json({ private: true, dependencies: { react } });
  await expectStale(
    "README.md",
    ["- Frontend: React 18"],
    { "package.json": app("^18.0.0"), "admin/package.json": app("^18.0.0") },
    { "package.json": app("^19.0.0") },
  );
});

test("a library works with more versions than it is tested with", async () => {
  await expectStale(
    "README.md",
    ["- Framework: React 18"],
    { "package.json": json({ devDependencies: { react: "^18.0.0" } }) },
    { "package.json": json({ devDependencies: { react: "^19.0.0" } }) },
  );
});

test.each([
  ["src/go.mod", "module kiln\ngo %\n", "1.22", "1.25", "Go 1.22 or higher"],
  ["CMakeLists.txt", "cmake_minimum_required(VERSION %...3.30)", "3.10", "3.14", "CMake 3.10+"],
  ["mix.exs", '[elixir: "~> %"]', "1.12", "1.15", "Elixir 1.12+"],
  ["Package.swift", "// swift-tools-version:%", "5.5", "5.9", "Swift 5.5+"],
  ["build.gradle", "targetCompatibility = JavaVersion.VERSION_%", "1_8", "17", "Java 8+"],
  ["setup.py", '["Programming Language :: Python :: %"]', "3.7", "3.9", "python >3.7"],
  ["package.json", '{"engines":{"pnpm":">=%"}}', "8", "10", "pnpm 8 or later"],
  ["composer.json", '{"require":{"illuminate/support":"^%"}}', "9.0", "11.0", "Laravel 9+"],
  ["kiln.gemspec", 's.add_dependency "railties", ">= %"', "6.1", "7.1", "Rails 6.1+"],
])("%s gives an oldest version", async (path, text, before, after, stated) => {
  await expectStale(
    "README.md",
    ["# Requirements", `- ${stated} STALE`],
    { [path]: text.replace("%", before) },
    { [path]: text.replace("%", after) },
  );
});

test("one package's limit says nothing of another that has none", async () => {
  await expectStale(
    "README.md",
    ["Requires Python 3.8+."],
    { "a/pyproject.toml": python("3.8"), "b/pyproject.toml": '[project]\nname = "glaze"\n' },
    { "a/pyproject.toml": python("3.11") },
  );
});

test("a command sets up a version that the manifest refuses", async () => {
  await expectStale(
    "README.md",
    fence("sh", "conda create -n kiln python=3.9 -y STALE", "uv venv --python 3.12"),
    { "pyproject.toml": python("3.9") },
    { "pyproject.toml": python("3.11") },
  );
});

test.each([
  ["gem 'kiln', '~> 4.0.0' STALE", "4.0.0", "4.1.0"],
  ["gem 'kiln', '~> 4.0'", "4.0.0", "4.1.0"],
  ["gem 'kiln', '~> 4.0' STALE", "4.0.0", "5.0.0"],
  ["gem 'kiln', '~> 4.0'", "4.0.0", "5.0.0.pre"],
  ["gem 'kiln', '~> 4.0.0' STALE", "4.0.0", "5.1.0.pre"],
  ['"kiln": "^1.2.0"', "1.2.0", "1.9.0"],
  ['"kiln": "^1.2.0" STALE', "1.2.0", "2.0.0"],
])("the range %s, from %s to %s", async (line, before, after) => {
  const files = (version: string) => ({
    "kiln.gemspec": 's.name = "kiln"\n',
    "lib/kiln/version.rb": `  STRING = '${version}'\n`,
  });
  await expectStale("README.md", fence("ruby", line), files(before), files(after));
});

test("a tool that is registered over several lines, below a sentence that quotes it", async () => {
  const help = "const help = \"Always call 'fire_batch' or else 'cool_down' first\";\n";
  await expectStale(
    "README.md",
    ["Call `fire_batch` to start. STALE", "", "Call `cool_down` to stop."],
    { "src/tools.ts": `${help}server.registerTool(\n  "fire_batch",\n  run,\n);\n` },
    { "src/tools.ts": "server.start();\n" },
  );
});

test("a class that Sphinx declares by hand", async () => {
  await expectStale(
    "docs/index.rst",
    [".. py:data:: OvenType STALE"],
    { "kiln/oven.py": "OvenType = Oven\n" },
    { "kiln/oven.py": "pass\n" },
  );
});

test("a Go package that became a dependency may still read its variable", async () => {
  const repo = gitRepo({
    "README.md": "Set `GLAZE_TRACE` to see more.\n",
    "go.mod": "module example.org/kiln\n",
    "internal/glaze/glaze.go": 'package glaze\nvar on = os.Getenv("GLAZE_TRACE")\n',
  }).commit({
    "go.mod": "module example.org/kiln\nrequire example.org/glaze v1.0.0\n",
    "internal/glaze/glaze.go": null,
  });
  expect(await found(repo)).toEqual([]);
});

test("a Go flag that is declared with one argument to a line", async () => {
  await expectStale(
    "README.md",
    fence("sh", "kiln --port 80"),
    {
      "go.mod": "module example.org/kiln\n",
      "cmd/fire.go": 'package cmd\nfunc a() { c.Flags().StringVar(&port, "port", "", "") }\n',
      "cmd/root.go":
        'package cmd\nfunc b() { flags.StringVarP(\n\t&config.Port,\n\t"port", "p",\n) }\n',
    },
    { "cmd/fire.go": "package cmd\n" },
  );
});
