import { describe, expect, test } from "vitest";
import { type Files, gitRepo } from "../../support/repo.js";
import { age, applyFixes, expectStale, fence, found, run } from "./support.js";

const MANIFEST = { "package.json": '{"name":"kiln","bin":"cli.js","dependencies":{"ovens":"1"}}' };

/** Empties the files of `lost`, and expects the lines of the README that end in STALE. */
function expectAfterLosing(lost: Files, lines: string[], kept: Files = {}) {
  const emptied = Object.fromEntries(Object.keys(lost).map((path) => [path, "\n"]));
  return expectStale("README.md", lines, { ...MANIFEST, ...lost }, { ...emptied, ...kept });
}

describe("a removal that is about something else", () => {
  test("a constant that a sample sets and reads, or a shell's variable", () =>
    expectAfterLosing({ "src/fire.py": "CONE_SIZE = 6\nPEAK_HEAT = 9\nSHELF_ID = 1\n" }, [
      ...fence("python", "CONE_SIZE = 4", "print(CONE_SIZE)", "PEAK_HEAT = 2 STALE"),
      ...fence("sh", 'echo "$SHELF_ID"'),
    ]));

  test("a template for the user's code, and an attribute in JSX", () =>
    expectAfterLosing(
      {
        "lib/templates/app.js": "export class ShelfTool {}\n",
        "src/dial.jsx": "export const DialFace = () => (\n  <input\n    onWheel={turn}\n  />\n);\n",
      },
      ["Write a `ShelfTool`.", "", "Pass `onWheel`.", "", "Draw a `DialFace`. STALE"],
    ));

  test.each([
    ["ovens", ""],
    ["./ovens.js", " STALE"],
  ])("an option that was passed to a function from %s", (module, mark) =>
    expectAfterLosing(
      {
        "src/app.js": `import { heat } from "${module}";\nheat({\n  fan: {\n    topSpeed: 1,\n  },\n});\n`,
      },
      [`Give \`heat\` a \`topSpeed\`.${mark}`],
    ),
  );

  test.each([
    [".claude/skills/fire/SKILL.md", ""],
    ["docs/usage.md", " STALE"],
  ])("a flag that %s lists", (path, mark) =>
    expectStale(
      path,
      [`- \`--slow\` fires slowly${mark}`],
      { ...MANIFEST, "cli.js": 'program.option("--slow");\n' },
      { "cli.js": 'program.option("--fast");\n' },
    ),
  );

  test("a type in Go that is no longer exported", () => {
    const code = (one: string, other: string) =>
      `package a\ntype ${one} struct{}\ntype ${other} struct{}\n// New makes a ShelfRack here.\n// It needs a ConePack too.\nfunc New() {}\n`;
    const repo = gitRepo({ "a.go": code("ShelfRack", "ConePack") });
    repo.commit({ "a.go": code("shelfRack", "Cones") });
    return expect(found(repo)).resolves.toEqual(["a.go:5 ConePack"]);
  });

  test.each([
    ["`loadShelf` `sealDoor` `ventFumes`", []],
    ["`loadShelf`", ["README.md:1 readCone"]],
  ])("a page that was since given %s", async (added, expected) => {
    const names = ["readCone", "loadShelf", "sealDoor", "ventFumes"];
    const code = names.map((name) => `export function ${name}() {}\n`).join("");
    const repo = gitRepo({ "src/a.js": code, "README.md": "Call `readCone`.\n" });
    age(repo.commit({ "src/a.js": "\n" }), 600);
    repo.commit({ "README.md": `Call \`readCone\`.\n\nCall ${added}.\n` });
    expect(await found(repo)).toEqual(expected);
  });
});

describe("a name that the code has lost", () => {
  test.each([
    ["yaml", "  CONE_SIZE: 6"],
    ["yaml", "  - CONE_SIZE=6"],
    ["json", '  "CONE_SIZE": "6",'],
    ["dotenv", "CONE_SIZE=6"],
    ["sh", "docker run -e CONE_SIZE=6 kiln"],
  ])("a variable in %s: %s", (language, line) =>
    expectAfterLosing(
      { "src/a.js": "use(process.env.CONE_SIZE);\n", ".env.example": "STORE_USER=a\n" },
      [...fence(language, `${line} STALE`), ...fence("yaml", "STORE_USER: a")],
    ),
  );

  test("a variable that was exported under its own name", () =>
    expectAfterLosing({ "src/a.js": "exports.CONE_SIZE = process.env.CONE_SIZE;\n" }, [
      "Set `CONE_SIZE`. STALE",
    ]));

  test.each([
    ["read(api_key)", " STALE"],
    ['read("glaze", api_key)', ""],
  ])("a variable with a prefix, beside %s", (code, mark) =>
    expectAfterLosing(
      { "src/a.py": 'os.getenv("GLAZE_API_KEY")\n' },
      [`Set \`GLAZE_API_KEY\`.${mark}`],
      { "src/b.py": code },
    ),
  );

  test("a tool that was an object with a description", () =>
    expectAfterLosing(
      {
        "src/a.js":
          'add({\n  name: "fire_pot",\n  description: "a",\n});\nset({ name: "cool_pot" });\n',
      },
      ["- `fire_pot` fires STALE", "- `cool_pot` cools"],
      { "src/b.js": "firePot(coolPot());\n" },
    ));

  test("in Swift", () =>
    expectAfterLosing(
      {
        "Sources/A.swift":
          "public final class ShelfRack {\n  public func loadShelf() {}\n  override func viewDidLoad() {}\n}\n",
      },
      fence("swift", "let a = ShelfRack() STALE", "loadShelf() STALE", "viewDidLoad()"),
    ));

  test("in Elixir", () =>
    expectAfterLosing(
      { "lib/a.ex": "defmodule Kiln.ShelfRack do\n  def load_shelf(a), do: seal_door(a)\nend\n" },
      ["Use `ShelfRack`. STALE", "", "Call `load_shelf/1`. STALE", "", "Call `seal_door/1`."],
    ));
});

describe("a slip", () => {
  const code = ["loadShelves", "countShelves", "readSample", "addSimple", "findByShelfId"]
    .map((name) => `export function ${name}() {}\n`)
    .join("");

  test("in a name is repaired, but another word, ending or order is none", async () => {
    const right = "`loadShelves` `readSample` `addSimple` `findByShelfId`";
    const others = "`countShelve` `readSimple` `findShelfById` `paintShelvves` `loadShelfves`";
    const repo = gitRepo({
      "src/a.js": code,
      "aliases.yml": "loadShelfves: loadShelves\n",
      "README.md": [right, "`countShevles()` `loadShellves`", others].join("\n\n"),
    });
    const { observations } = await run(repo);
    expect(observations.map(({ quote }) => quote).sort()).toEqual([
      "countShevles()",
      "loadShellves",
    ]);
    applyFixes(repo, observations);
    expect(repo.git("diff")).toContain("+`countShelves()` `loadShelves`");
  });

  test("in a word that only a file's name spells", () =>
    expectAfterLosing(
      {},
      ["Set `KILN_THERMOMETTER_PORT`. STALE", "", "Set `KILN_THERMOMETTER_HOST`."],
      {
        "src/thermometer.js": "use(process.env.KILN_THERMOMETER_PORT);\n",
      },
    ));
});
