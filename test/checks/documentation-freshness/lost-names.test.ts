import { expect, test } from "vitest";
import { gitRepo } from "../../support/repo.js";
import { age, expectStale, fence, found } from "./support.js";

const PACKAGE = JSON.stringify({
  name: "kiln",
  bin: "cli.js",
  dependencies: { "@glaze/node": "1" },
});

test.each([
  ["oven.h", "static const oven_flag FIRE_FAST     = 1 << 1;", "FIRE_FAST"],
  ["oven.hpp", "[[nodiscard]] constexpr int cone_of(int heat) {", "cone_of"],
  ["oven.js", "const {\n    FIRE_FAST = 'yes',\n} = process.env;", "FIRE_FAST"],
  ["oven.py", "class Cone(Enum):\n    LOW_FIRE = 1", "LOW_FIRE"],
  ["oven.py", 'REPORT = {\n    "peak_heat": 1,\n}', "peak_heat"],
  ["oven.go", "const (\n\tcoolDown = 60\n)", "coolDown"],
  ["compose.yml", "services:\n  oven:\n    image: oven:${OVEN_TAG:-1}", "OVEN_TAG"],
])("%s declares a name by %j", async (path, code, name) => {
  const lines = [`Set \`${name}\` first. STALE`];
  await expectStale("README.md", lines, { [path]: `${code}\n` }, { [path]: "\n" });
});

test("a name that was only used is stale if it starts with the project's name", async () => {
  await expectStale(
    "README.md",
    [
      "Set `kiln_tracing` on a field. STALE",
      "",
      "Pass `-DKILN_SHARED=ON` to build a library. STALE",
      "",
      "Pass `-DKILN_TESTS=ON` to build the tests.",
      "",
      "Set `other_tracing` too, and watch `kiln_firings_total`.",
    ],
    {
      "package.json": PACKAGE,
      "CMakeLists.txt": 'option(KILN_SHARED "" ON)\noption(KILN_TESTS "" ON)\n',
      "lib/oven.ex": 'meta :kiln_tracing\nmeta :other_tracing\ncount("kiln_firings_total")\n',
    },
    { "CMakeLists.txt": 'option(KILN_TESTS "" ON)\n', "lib/oven.ex": 'count("firings_total")\n' },
  );
});

test("a variable that only settings held is stale if the code reads its like", async () => {
  await expectStale(
    "README.md",
    fence(
      "env",
      "OVEN_SIZE=1",
      "OVEN_DOOR=left STALE",
      "# OVEN_LAMP=on STALE",
      "GLAZE_URL=x",
      "GLAZE_TOKEN=x",
      "POSTGRES_USER=x",
    ),
    {
      "package.json": PACKAGE,
      "oven.js": "start(process.env.OVEN_SIZE, process.env.GLAZE_URL);\n",
      ".env.example": "OVEN_DOOR=left\nGLAZE_TOKEN=x\n",
      "compose.yml": "environment:\n  - OVEN_LAMP=on\n  - POSTGRES_USER=${POSTGRES_USER}\n",
    },
    { ".env.example": "\n", "compose.yml": "\n" },
  );
});

test("a heading, a drawn call and a class in capitals name code", async () => {
  await expectStale(
    "README.md",
    [
      "## WithGlaze STALE",
      "## GitHub",
      ...fence("", "start", "  → loadShelf(pots) STALE", "  → neverThere(pots)"),
      ...fence("java", 'KILN.open("a"); STALE', 'UUID.fromString("a");'),
    ],
    {
      "src/Oven.java":
        "public class KILN {\n  public void WithGlaze() {}\n  public void loadShelf() {}\n  UUID id;\n}\n",
      "src/doc/overview.html": "<code>KILN</code>\n",
      RELEASE_NOTES: "Add KILN\n",
    },
    { "src/Oven.java": "public class Oven {}\n" },
  );
});

test("a flag is read from a list of arguments in JSON", async () => {
  const launch = (name: string) => `{ "command": "npx", "args": ["-y", "${name}", "--peak-heat"] }`;
  await expectStale(
    "README.md",
    fence("json", `${launch("kiln")} STALE`, launch("other")),
    { "package.json": PACKAGE, "cli.js": 'program.option("--peak-heat <n>", "Heat");\n' },
    { "cli.js": 'program.option("--cone <n>", "Cone");\n' },
  );
});

test("a sample's variable stands for the class that makes it, whatever leads into the sample", async () => {
  const sample = ["val a = Oven()", "a.coolDown()", "val b = Fan()", "b.speedUp()"];
  const repo = gitRepo({
    "README.md": ["Use it like this:", "", ...fence("kotlin", ...sample), ""].join("\n"),
    "src/Oven.kt": "class Oven {\n    fun coolDown() {}\n    fun speedUp() {}\n}\n",
  }).commit({ "src/Oven.kt": "class Oven {\n}\n" });
  expect(await found(age(repo, 150))).toEqual(["README.md:5 coolDown"]);
});
