import { expect, test } from "vitest";
import { measure } from "./support.js";

const PACKAGE = { "package.json": '{ "name": "kit", "exports": "./a.js" }', "a.js": "1;" };
const PYTHON = { "pyproject.toml": "[build-system]\n", "a.py": "x = 1" };

test.each([
  PACKAGE,
  PYTHON,
  { ...PACKAGE, "a.js": "server.listen(1);", "docs/fly.toml": "app = 'docs'" },
  { "go.mod": "module a", "a.go": "package a\nfunc New() {}" },
  { "kit.gemspec": "Gem::Specification.new", "lib/a.rb": "1" },
  { "Cargo.toml": '[package]\ndescription = "Kit"', "src/lib.rs": "fn a() {}" },
])("what only a service needs does not apply to the library %j", async (files) => {
  expect((await measure("observability", files)).withheld?.kind).toBe("not-applicable");
  const { metrics } = await measure("deployment", files);
  expect(metrics.filter(({ score }) => score !== null)).toMatchObject([{ id: "pipeline-safety" }]);
});

test.each([
  { "a.js": "1;" },
  { ...PACKAGE, Dockerfile: "FROM node\nEXPOSE 80\n" },
  { ...PACKAGE, "package.json": '{ "private": true, "main": "a.js" }' },
  { "package.json": '{ "main": "a.js" }', "a.js": "app.listen(80);" },
  { ...PYTHON, "a.py": "app = FastAPI()" },
  { "go.mod": "module a", "a.go": "package main\nfunc Run() {}" },
])("%j is scored as a service", async (files) => {
  expect((await measure("observability", files)).colour).toBe("red");
});

test("a criterion with most of its metrics unmeasured is not green", async () => {
  const clean = async () => ({ status: "ran", flaws: [], gaps: [], covered: "1 file" });
  const offline = async () => ({ status: "not-measured", reason: "Offline.", nextStep: null });
  const colourWith = async (vulnerabilities) =>
    (await measure("security", PACKAGE, { secrets: clean, vulnerabilities })).colour;
  expect([await colourWith(offline), await colourWith(clean)]).toEqual(["amber", "green"]);
});
