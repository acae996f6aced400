import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { checkpoints } from "../../../src/repo/history/checkpoints.js";
import { mayDefine } from "../../../src/checks/documentation-freshness/definitions.js";
import { WordSet } from "../../../src/domain/word-set.js";
import { gitRepo } from "../../support/repo.js";
import { age, found, head, run } from "./support.js";

describe("identifiers", () => {
  test("a removed declaration is reported in each language", async () => {
    const sources = {
      "src/a.ts":
        "export async function loadCart() {}\nclass Shop {\n  addItem(id: string): void {\n  }\n}\nprocess.env.SHOP_KEY;",
      "src/b.py": 'class TaxTable:\n    def rate_for(self):\n        os.environ["TAX_ZONE"]',
      "src/c.go": 'func (s *Store) OpenTill() {\n\tos.Getenv("TILL_ID")\n}',
      "src/d.rs": "pub fn settle() {}",
    };
    const names = [
      ...["loadCart()", "Shop.addItem", "SHOP_KEY", "TaxTable", "rate_for", "TAX_ZONE"],
      ...["OpenTill", "TILL_ID", "settle()"],
    ];
    const repo = gitRepo({
      ...sources,
      "README.md": names.map((name) => `- \`${name}\``).join("\n"),
    });
    const { observations } = await run(repo.commit({ src: null }));
    expect(observations.map(({ quote }) => quote)).toEqual(names);
    expect(observations[0]).toMatchObject({
      kind: "stale-identifier",
      message: `\`loadCart\` was removed from src/a.ts in ${head(repo)}.`,
    });
  });

  test("so are methods written as fields, grouped constants and unpacked variables", async () => {
    const names = ["drainAll", "payIn", "onDone", "SHOP_KEY", "SHOP_ID", "MaxSize", "fetch()"];
    const repo = gitRepo({
      "src/a.js": [
        '  drainAll = async (a) => {};\n  payIn(unit = "EUR") {\n  onDone: function () {},',
        "const { SHOP_KEY, SHOP_ID } = process.env;",
      ].join("\n"),
      "src/b.go": "const (\n\tMaxSize = 1\n)",
      "src/c.py": "def fetch(): pass",
      "README.md": names.map((name) => `\`${name}\``).join(" "),
    }).commit({ src: null });
    expect(await found(repo)).toEqual(names.map((name) => `README.md:1 ${name}`));
  });

  test("a removal is dated by the commit that made it, whatever changed in the file after", async () => {
    const repo = gitRepo({
      "a.js": "\ufefffunction loadCart() {}\r\n",
      "package.json": '{"scripts":{"tidy":"x"},"config":{"tidy":"1"}}',
      "README.md": "`loadCart`\n\n`npm run tidy`",
    }).commit({ "a.js": "// loadCart went\n", "package.json": '{"config":{"tidy":"1"}}' });
    const commit = head(repo);
    repo.commit({ "a.js": "// loadCart is gone\n", "package.json": '{"config":{"tidy":"2"}}' });
    const { observations } = await run(repo.write({ "a.js": "// loadCart\n" }));
    expect(observations.map(({ message }) => message.includes(commit))).toEqual([true, true]);
  });

  test("a declaration that a sparse checkout leaves out is not lost", async () => {
    const repo = gitRepo({ "lib/a.js": "function loadCart() {}", "README.md": "`loadCart`" });
    repo.commit({ "lib/a.js": "function loadCart() {}\n// More.\n" });
    repo.git("sparse-checkout", "set", "docs");
    expect(await found(repo)).toEqual([]);
  });

  test("one plain word counts while its removal is recent", async () => {
    const repo = gitRepo({
      "a.js": "function greet() {}\nprocess.env.PORT;\nprocess.env.HOME;",
      "README.md": "`greet` `PORT` `HOME` `other`",
    }).commit({ "a.js": "" });
    expect(await found(age(repo, 49))).toEqual(["README.md:1 greet", "README.md:1 PORT"]);
    expect(await found(age(repo, 1))).toEqual([]);
  });

  test.each([99, 100, 101])("a removal %i commits back is seen", async (commits) => {
    const repo = gitRepo({ "a.js": "function loadCart() {}", "README.md": "`loadCart`" });
    const { observations, notes } = await run(age(repo.commit({ "a.js": "" }), commits));
    expect(observations).toHaveLength(1);
    expect(notes.join()).not.toContain("sampled");
  });

  test("a name that was only used, lives on, or is someone else's is not", async () => {
    const repo = gitRepo({
      "a.js":
        "useEffect();\nfunction movedAway() {}\nfunction parseArgs() {}\nfunction oldName() {}\nprocess.env.HTTP_PROXY;",
      "b.py": '"""\ndef in_example():\n"""',
      "README.md":
        "`useEffect` `movedAway` `neverWas()` `util.parseArgs` `HTTP_PROXY` `in_example`\n\nWe renamed `oldName`.",
    }).commit({ "a.js": "", "b.py": "", "c.js": "export const movedAway = () => {};" });
    expect(await found(repo)).toEqual([]);
  });

  test("doc comments are read, and other comments and strings are not", async () => {
    const repo = gitRepo({
      "lib/old.ts": "export function oldJs() {}",
      "lib/old.py": "def old_py(): pass",
      "lib/old.go": "func OldGo() {}",
      "lib/old.rs": "fn old_rs() {}",
      "a.ts": "// `oldJs`\n/**\n * Like {@link oldJs}.\n * @example\n * `lib/old.ts`\n */",
      "b.py": 'x = """\n`lib/old.py`\n"""\ndef f():\n    """Calls :func:`old_py`."""',
      "c.go": "// New wraps OldGo.\nfunc New() {\n\t// see lib/old.go\n\trun()\n}",
      "d.rs": "//! See lib/old.rs for more.\n\n/// Calls [`old_rs`].\nfn new() {}",
    }).commit({ lib: null });
    expect(await found(repo)).toEqual([
      ...["a.ts:3 oldJs", "b.py:5 old_py", "c.go:1 OldGo", "d.rs:1 lib/old.rs", "d.rs:3 old_rs"],
    ]);
  });

  test("deep in a long history, the very commit is named", async () => {
    const repo = gitRepo({ "a.js": "function loadCart() {}", "README.md": "`loadCart`" });
    const commit = head(age(repo, 5).commit({ "a.js": "" }));
    const { observations, notes } = await run(age(repo, 1100));
    expect(notes[1]).toMatch(/^History was sampled .* of 1107 first-parent commits/);
    expect(observations[0].message).toContain(commit);
  });

  test("deep in a long history, a definition is followed to the file that lost it last", async () => {
    const definition = "function loadCart() {}";
    const repo = gitRepo({ "a.js": definition, "README.md": "`loadCart`" });
    age(repo, 5).commit({ "a.js": "", "lib/b.js": definition });
    const commit = head(age(repo, 5).commit({ "lib/b.js": "" }));
    const { observations } = await run(age(repo, 1100));
    expect(observations).toHaveLength(1);
    expect(observations[0].message).toContain(commit);
  });

  test("long after the removal, a line that was rewritten since is doubtful", async () => {
    const repo = gitRepo({ "a.js": "function loadCart() {}", "README.md": "Call `loadCart`." });
    age(repo.commit({ "a.js": "" }), 60).commit({ "README.md": "Call the library's `loadCart`." });
    expect(await run(repo)).toMatchObject({ observations: [], doubtful: [{ path: "README.md" }] });
  });
});

describe("scripts and targets", () => {
  const manifest = (scripts, rest = {}) => JSON.stringify({ scripts, ...rest });

  test("are reported when their own file lost them", async () => {
    const repo = gitRepo({
      "package.json": manifest(
        { e2e: "x", "db:seed": "x", lint: "x", tsc: "x" },
        { bin: { shop: "x" } },
      ),
      "web/package.json": manifest({ story: "x" }, { name: "@shop/web" }),
      Makefile: "deploy: build\nbuild:\nimage-web:\n",
      "README.md": [
        "`npm run e2e`",
        "`yarn db:seed --all`",
        "`pnpm --filter @shop/web story`",
        "`make build deploy ENV=x`",
        "`npm run lint` `npm run never` `pnpm tsc` `yarn shop` `make image-web` `cd other && npm run e2e`",
      ].join("\n"),
    }).commit({
      "package.json": manifest({ lint: "y" }, { devDependencies: { tsc: "1" } }),
      "web/package.json": manifest({}, { name: "@shop/web" }),
      Makefile: "build:\nimage-%:\n",
    });
    const { observations } = await run(repo);
    expect(observations.map(({ quote }) => quote)).toEqual(["e2e", "db:seed", "story", "deploy"]);
    expect(observations[3].message).toBe(
      `The make target \`deploy\` was removed from Makefile in ${head(repo)}.`,
    );
    expect(observations[0].evidence).not.toContain("Also");
  });

  test("a command of pnpm's own is a script to yarn", async () => {
    const repo = gitRepo({
      "package.json": manifest({ deploy: "x" }),
      "README.md": "`pnpm deploy`\n`yarn deploy`",
    }).commit({ "package.json": "{}" });
    expect(await found(repo)).toEqual(["README.md:2 deploy"]);
  });

  test("a manifest that does not parse leaves a gap", async () => {
    const repo = gitRepo({ "package.json": manifest({ e2e: "x" }), "README.md": "`npm run e2e`" });
    const { observations, gaps } = await run(repo.commit({ "package.json": "{" }));
    expect(observations).toEqual([]);
    expect(gaps).toEqual([{ message: expect.stringContaining("package.json is not valid JSON") }]);
  });
});

test("checkpoints keep both ends, and no step passes a quarter of its age", () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 20_000 }), (length) => {
      const ages = checkpoints(Array.from({ length }, (_, index) => index));
      expect([ages[0], ages.at(-1)]).toEqual([0, length - 1]);
      expect(ages.slice(1).every((next, at) => next - ages[at] <= Math.max(1, next / 4))).toBe(
        true,
      );
    }),
    { numRuns: 30 },
  );
  expect(checkpoints(Array(1000).fill(0))).toHaveLength(1000);
  expect(checkpoints(Array(1001).fill(0)).length).toBeLessThan(150);
});

test("a word set finds exactly the whole words that a pattern does", () => {
  const piece = fc.constantFrom("ab", "bA", "c", "_", "1", " ", "\n", "é", ".");
  const text = fc.array(piece, { maxLength: 40 }).map((pieces) => pieces.join(""));
  const property = fc.property(text, text, (haystack, other) => {
    const [dropped = "", ...words] = new Set(`${other} ${haystack.slice(9)}`.match(/\w+/g));
    const set = new WordSet([dropped, ...words]);
    set.delete(dropped);
    expect(set.findIn(Buffer.from(haystack)).map(({ word }) => word)).toEqual(
      (haystack.match(/\w+/g) ?? []).filter((word) => words.includes(word)),
    );
  });
  fc.assert(property, { seed: 3, numRuns: 300 });
});

test("a word set with no word under three letters finds each at every offset", () => {
  const word = fc.stringMatching(/^[abA_1]{3,8}$/);
  const gap = fc.constantFrom(" ", "..", "é", "\n\t ");
  const property = fc.property(fc.array(fc.tuple(word, gap)), word, (pairs, last) => {
    const haystack = pairs.flat().join("") + last;
    const all = haystack.match(/\w+/g);
    const words = all.filter((_, at) => at % 2 === (all.length - 1) % 2);
    expect(new WordSet(words).findIn(Buffer.from(haystack)).map(({ word }) => word)).toEqual(
      all.filter((one) => words.includes(one)),
    );
  });
  fc.assert(property, { seed: 3, numRuns: 300 });
});

test("definitions are not looked for in tests or in other people's code", () => {
  const ours = ["a.ts", "contest/a.ts", "xyarn/a.ts", "src/Makefile"];
  const others = ["test/a.ts", "a/tests/b/a.ts", ".yarn/a.ts", "a.spec.js", "a_test.go"];
  expect([...ours, ...others].filter(mayDefine)).toEqual(ours);
});
