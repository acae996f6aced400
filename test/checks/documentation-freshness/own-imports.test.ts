import { expect, test } from "vitest";
import { gitRepo } from "../../support/repo.js";
import { expectStale, fence, run } from "./support.js";

const java = (namespace: string, name: string) =>
  `package ${namespace};\n\npublic final class ${name} {}\n`;
const php = (namespace: string, name: string) =>
  `<?php\nnamespace ${namespace};\n\nfinal class ${name} {}\n`;
const nothing = { "notes.txt": "\n" };

test("a JVM name in the project's namespace is declared there", () =>
  expectStale(
    "README.md",
    [
      "Extend `org.acme.kiln.Shelf`. STALE",
      "",
      ...fence(
        "kotlin",
        "import org.acme.kiln.Oven",
        "import org.acme.kiln.heat.Cone",
        "import org.acme.kiln.old.Glaze STALE",
        "import org.acme.kiln.Chimney STALE",
        "import org.acme.kiln.OvenProto",
        "import org.acme.kiln.MyOven",
        "import org.acme.kiln.plugins.Timer",
        "import org.acme.other.Shelf",
      ),
    ],
    {
      "src/org/acme/kiln/Oven.java": java("org.acme.kiln", "Oven"),
      "src/org/acme/kiln/old/Glaze.java": java("org.acme.kiln.old", "Glaze"),
      "src/heat/Parts.kt":
        "package org.acme.kiln.heat\n\ndata class Cone(val n: Int)\nclass Shelf\n",
      "test/OvenTest.java": "class OvenTest { OvenProto generated; }\n",
    },
    {
      "src/org/acme/kiln/old/Glaze.java": null,
      "src/org/acme/kiln/Glaze.java": java("org.acme.kiln", "Glaze"),
    },
  ));

test("a PHP class that became a namespace is repaired, unless the namespace is meant", async () => {
  const repo = gitRepo({
    "src/Oven.php": php("Kiln", "Oven"),
    "src/Shelf.php": php("Kiln", "Shelf"),
    "README.md": fence("php", "use Kiln\\Oven;", "new Oven();").join("\n"),
    "app/Pot.php": php("App", "Pot"),
    "docs/app.md": fence("php", "use App\\Vase;").join("\n"),
    "docs/index.html": "<code>use Kiln\\Oven;</code>",
    "docs/door.md": fence("php", "use Kiln\\Oven;", "new Oven\\Oven();").join("\n"),
  }).commit({ "src/Oven.php": null, "src/Oven/Oven.php": php("Kiln\\Oven", "Oven") });
  const { observations } = await run(repo);
  expect(observations.map(({ path, remedy }) => [path, remedy])).toEqual([
    ["README.md", "Change it to `Kiln\\Oven\\Oven`."],
  ]);
});

test("an Elixir module may come from another package that the code uses", () =>
  expectStale(
    "README.md",
    fence("elixir", "Kiln.Cone.read() STALE", "Kiln.Clay.mix()", "Kiln.Parts.Cone.read()"),
    {
      "lib/kiln.ex": "defmodule Kiln do\n  def fire, do: Kiln.Clay.mix()\nend\n",
      "lib/kiln/clay.ex": "defmodule Kiln.Clay do\nend\n",
      "lib/kiln/parts/cone.ex": "defmodule Kiln.Parts.Cone do\nend\n",
    },
    { "lib/kiln/clay.ex": null },
  ));

test("a C# namespace is stale once it is gone", () =>
  expectStale(
    "README.md",
    fence("csharp", "using Kiln.Heat; STALE", "using Kiln.Plugins;", "using System.Linq;"),
    { "src/Oven.cs": "namespace Kiln;\n", "src/Heat/Cone.cs": "namespace Kiln.Heat;\n" },
    { "src/Heat/Cone.cs": null },
  ));

test("an included header of the project's is there, or is made by the build", () =>
  expectStale(
    "README.md",
    fence(
      "c",
      "#include <kiln/kiln.h>",
      "#include <kiln/salt.h> STALE",
      "#include <kiln/cone.h> STALE",
      "#include <kiln/config.h>",
      "#include <kiln/export.h>",
      "#include <sys/cone.h>",
    ),
    {
      "include/kiln/kiln.h": "#include <kiln/export.h>\n",
      "include/kiln/salt.h": "int salt;\n",
      "include/kiln/config.h.in": "\n",
      "include/kiln/heat/cone.h": "int cone;\n",
    },
    { "include/kiln/salt.h": null },
  ));

test("a Go sample names the module's major version, its packages and their names", () =>
  expectStale(
    "README.md",
    [
      ...fence(
        "go",
        'import "github.com/acme/kiln/v2/heat"',
        'import "github.com/acme/kiln/glaze" STALE',
        'import "github.com/acme/kiln/v2/frost" STALE',
        'import "github.com/acme/kiln/extra"',
        "heat.Raise()",
        "heat.LowerSlowly() STALE",
        "other.LowerFast()",
      ),
      ...fence("sh", "go install github.com/acme/kiln@v1.2.0"),
    ],
    {
      "go.mod": "module github.com/acme/kiln/v2\n",
      "extra/go.mod": "module github.com/acme/kiln/extra\n",
      "heat/heat.go": "package heat\n\nfunc Raise() {}\n",
    },
    nothing,
  ));

test("a Python import that never worked is a finding, unless the page has it written", () =>
  expectStale(
    "README.md",
    [
      "Put yours in `salt.py`.",
      "",
      ...fence(
        "python",
        "from kiln.heat import Cone",
        "from kiln import Cone STALE",
        "from kiln.heats import Cone STALE",
        "from kiln.salt import Glaze",
        "from kiln._built import stamp",
        "from app.models import Pot",
      ),
    ],
    {
      "pyproject.toml": '[project]\nname = "kiln"\n',
      "app/__init__.py": "\n",
      "kiln/__init__.py": "\n",
      "kiln/heat.py": "import kiln._built\n\nclass Cone: ...\n",
    },
    nothing,
  ));

test("an artifact of the project's is given under its group", () =>
  expectStale(
    "README.md",
    fence(
      "kotlin",
      'implementation("org.acme.kilns:kiln-heat:+") STALE',
      'implementation("org.acme.kiln:kiln-heat:+")',
      'implementation("org.acme.kilns:another:+")',
      'implementation("com.former.owner:kiln-heat:+")',
    ),
    {
      "gradle.properties": "GROUP=org.acme.kiln\n",
      "heat/gradle.properties": "POM_ARTIFACT_ID=kiln-heat\n",
    },
    nothing,
  ));

test("Composer installs the project by its present name", () =>
  expectStale(
    "README.md",
    fence("sh", "composer require acme/oven:dev-main STALE", "composer require acme/clay"),
    { "composer.json": '{ "name": "acme/oven" }' },
    { "composer.json": '{ "name": "acme/kiln" }' },
  ));

test("a guide for contributors gives scripts that exist", () =>
  expectStale(
    "CONTRIBUTING.md",
    [
      ...fence("sh", "pnpm test STALE", "pnpm lint", "pnpm vitest"),
      ...fence("sh", "cd web && npm ci", "npm run cover # web too"),
    ],
    {
      "package.json": '{ "scripts": { "lint": "a", "cover": "b" } }',
      "web/package.json": '{ "scripts": { "cover": "b" } }',
    },
    { "web/package.json": "{}" },
  ));

test.each([
  ["- macOS 13+ STALE", "Package.swift", "platforms: [.macOS(.v13)]", "platforms: [.macOS(.v14)]"],
  ["- iOS 17+", "Package.swift", "platforms: [.iOS(.v15)]", "platforms: [.iOS(.v16)]"],
  ["- Go 1.22+ `http.ServeMux`", "go.mod", "go 1.22", "go 1.24"],
  ["- Go 1.22+ may work", "go.mod", "go 1.22", "go 1.24"],
  ["- Go versions supported: 1.22, 1.23 STALE", "go.mod", "go 1.22", "go 1.24"],
])("a stated runtime: %s", (line, manifest, before, after) =>
  expectStale(
    "README.md",
    ["## Requirements", "", line],
    { [manifest]: before },
    { [manifest]: after },
  ),
);

test("a Cargo workspace is no package that allows any Rust", () => {
  const crate = (rust: string) => `[package]\nname = "kiln"\nrust-version = "${rust}"\n`;
  return expectStale(
    "CONTRIBUTING.md",
    ["Install Rust `1.60.0-nightly` or later. STALE"],
    { "Cargo.toml": "[workspace]\n", "kiln/Cargo.toml": crate("1.60") },
    { "kiln/Cargo.toml": crate("1.70") },
  );
});
