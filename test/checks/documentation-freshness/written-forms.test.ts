import { describe, expect, test } from "vitest";
import { gitRepo } from "../../support/repo.js";
import { age, applyFixes, expectStale, fence, found, run } from "./support.js";

describe("runtime versions", () => {
  const setup = (least: string) => ({
    "setup.cfg": `[metadata]\nname = kiln\n[options]\npython_requires = >=${least}\n`,
  });

  test.each([
    "Kiln requires __python v3.5.0__ or higher. STALE",
    "It supports Python 3.5 and 3.6+. STALE",
    "It is tested with Python versions `3.5`, `3.9`. STALE",
    "The minimum supported version of Python for kiln is **3.5**. STALE",
    "It supports Python 3.9 and 3.10.",
    "It is not tested with Python 3.5.",
    "Kiln 1.x supports Python 3.5.",
    "The last release that supports Python 3.5 is on a branch.",
  ])("%s", (line) => expectStale("README.md", [line], setup("3.5"), setup("3.9")));

  test("in a README that was written after the change", async () => {
    const repo = age(gitRepo(setup("3.5")).commit(setup("3.9")), 60);
    repo.commit({ "README.md": "It requires Python 3.5+.\n" });
    expect(await found(repo)).toEqual(["README.md:1 3.5"]);
  });
});

describe("flags", () => {
  test.each([
    ["lib/kiln/cli.rb", "method_option :dry_heat, type: :boolean"],
    ["bin/cli-flags.js", "module.exports = [{\n  name: 'dry-heat',\n  type: Boolean,\n}];"],
    ["kiln.py", "parser.add_argument('--dry-heat')"],
    ["kiln/__main__.py", "heat = click.Option(['--dry-heat/--no-dry-heat'])"],
  ])("declared in %s", (path, code) =>
    expectStale(
      "README.md",
      ["### `-d`/`--dry-heat` option STALE", "", "### `-w`/`--wet-heat` option"],
      { [path]: `${code}\n` },
      { [path]: "\n" },
    ),
  );

  test("in a manual page, and after a Windows prompt", () => {
    const cli = (flag: string) => ({
      "exe/kiln": "",
      "lib/cli.rb": `class_option :${flag}, a: 1\n`,
    });
    return expectStale(
      "man/kiln.1.ronn",
      fence("powershell", String.raw`C:\> kiln --tmux STALE`, String.raw`C:\> kiln --screen`),
      cli("tmux"),
      cli("screen"),
    );
  });
});

describe("names in Go samples", () => {
  const kept =
    "package oven\n\nfunc New() *Oven {}\nconst (\n\tHot = 1\n)\nfunc (o *Oven) Door() {}\n";
  const before = {
    "go.mod": "module example.test/kiln\n",
    "oven/oven.go": `${kept}func Fire() {}\nfunc Hot() {}\ntype Door struct{}\nfunc (o *Oven) Cool() {}\n`,
    "glaze/glaze.go": "package glaze\n\nfunc Fire() {}\nfunc Cool() {}\n",
  };
  const check = (...lines: string[]) =>
    expectStale("README.md", fence("go", ...lines), before, { "oven/oven.go": kept });

  test("that their own package has lost", () =>
    check(
      "glaze.Fire(oven.Hot, oven.Never)",
      "oven.Fire() STALE",
      "new(oven.Door) STALE",
      "o := oven.New()",
      "o.Door()",
      "o.Cool() STALE",
    ));
  test("not of another module's package", () => check('import "other.test/oven"', "oven.Fire()"));
  test("not of a variable", () => check("oven := rent()", "oven.Fire()"));
  test("not of a parameter", () => check("func bake(oven *Rented) { oven.Fire() }"));
});

test("an option in a bold entry, or under a comment that says what it turns off", async () => {
  const [before, after] = [
    { "lib/a.js": "function A(options) {\n  this.addNewline = options.addNewline;\n}\n" },
    { "lib/a.js": "function A() {}\n" },
  ];
  const sample = (comment: string, end = "") =>
    fence("js", comment, `this.addNewline = false${end}`);
  await expectStale("README.md", ["* __addNewline__ Adds a line. STALE"], before, after);
  await expectStale("README.md", sample("// Don't print a line", " STALE"), before, after);
  await expectStale("README.md", sample("// Don't do this"), before, after);
});

test("an entry of a toctree", () =>
  expectStale(
    "docs/index.rst",
    [".. toctree::", "   :maxdepth: 2", "", "   kept", "   Old <api/old> STALE", "   generated"],
    { "docs/kept.rst": "Kept\n", "docs/api/old.rst": "Old\n" },
    { "docs/api/old.rst": null },
  ));

test("an anchor of the repository's front page", async () => {
  const links = ["acme/kiln#set-up", "acme/kiln#readme", "acme/kiln#kiln", "acme/other#set-up"];
  const page = links.map((link) => `[a](https://github.com/${link})\n`).join("\n");
  const readme = (title: string) => ({ "README.md": `# Kiln\n\n## ${title}\n\nLight the fire.\n` });
  const repo = gitRepo({ ...readme("Set up"), "CONTRIBUTING.md": page }).commit(readme("Setup"));
  repo.git("remote", "add", "origin", "https://github.com/acme/kiln.git");
  expect(await found(repo)).toEqual(["CONTRIBUTING.md:1 https://github.com/acme/kiln#set-up"]);
  const { observations } = await run(repo);
  expect(observations[0]?.remedy).toContain("#setup");
  applyFixes(repo, observations);
  expect(repo.git("diff")).toContain("+[a](https://github.com/acme/kiln#setup)");
});

test("a method at the end of a chain, where the step before it is its class", () => {
  const kept = "class FiringPlan:\n    pass\n";
  return expectStale(
    "README.md",
    ["Call `app.firing_plan.warm_up()`. STALE", "", "Call `app.engine.cool_down()`."],
    { "kiln/plans.py": `${kept}    def warm_up(self): pass\n    def cool_down(self): pass\n` },
    { "kiln/plans.py": kept },
  );
});
