import { describe, expect, test } from "vitest";
import { gitRepo } from "../../support/repo.js";
import { afterDeleting, age, found, head, run } from "./support.js";

const MENTION = "The oven is in `src/oven.ts`.";
const day = (number) => ({ date: new Date(Date.UTC(2025, 0, number)).toISOString() });
const paths = (items) => items.map(({ path }) => path);

describe("the document speaks of the present", () => {
  test("unless its status, date or shape says otherwise", async () => {
    const notes = {
      "a/done.md": `---\nstatus: Done\n---\n${MENTION}`,
      "b/dated.md": `# Ovens\n\n**Date:** May 4, 2023\n\n${MENTION}`,
      "c/banner.md": `> This document is now outdated.\n\n${MENTION}`,
      "d/heat.md": `# Heat investigation\n\n## Root cause\n\n${MENTION}`,
      "e/log.md": `## 2024-01-02\n\n${MENTION}\n\n## 2024-01-09`,
    };
    const pages = {
      "docs/active.md": `---\nstatus: active\n---\n${MENTION}`,
      "docs/audit.md": `# The audit log\n\n${MENTION}`,
      "docs/checked.md": `---\nstatus: updated\n---\n${MENTION}`,
      "docs/field.md": `# Orders\n\n## Fields\n\nStatus: done\n\n${MENTION}`,
      "docs/updated.md": `# Ovens\n\nLast updated: 2023-05-04\n\n${MENTION}`,
    };
    const { observations, doubtful } = await run(
      afterDeleting(["src/oven.ts"], { ...notes, ...pages }),
    );
    expect(paths(observations)).toEqual(Object.keys(pages));
    expect(paths(doubtful)).toEqual(Object.keys(notes));
    expect(doubtful[0]).toMatchObject({
      why: 'Its status is "Done".',
      covers: [{ path: "a/done.md", subject: "path src/oven.ts" }],
    });
  });

  test("a dated page that a site lists does, and an older version's manual does not", async () => {
    const repo = afterDeleting(["src/oven.ts"], {
      "mkdocs.yml": "nav:\n  - use.md",
      "docs/use.md": `---\ntitle: Use\ndate: 2023-05-04\n---\n${MENTION}`,
      ...{
        "docs/1.x/shell.md": MENTION,
        "docs/2.x/shell.md": MENTION,
        "docs-v1/README.md": MENTION,
      },
      ...{ "crowdin.yml": "", "docs/de-DE/use.md": MENTION },
    });
    expect(paths((await run(repo)).observations)).toEqual(["docs/2.x/shell.md", "docs/use.md"]);
  });

  test("notes that piled up are one doubtful entry, but for one that is kept up", async () => {
    const repo = gitRepo({ "src/oven.ts": "" }, day(1));
    for (let n = 1; n <= 7; n++) repo.commit({ [`work/note-${n}.md`]: `${n}. ${MENTION}` }, day(n));
    for (const n of [20, 40]) repo.commit({ "work/note-7.md": `${n}. ${MENTION}` }, day(n));
    const { observations, doubtful } = await run(repo.commit({ src: null }, day(41)));
    expect(paths(observations)).toEqual(["work/note-7.md"]);
    expect(doubtful).toMatchObject([{ count: 6, why: expect.stringContaining("crowd") }]);
    expect(doubtful[0].covers).toHaveLength(6);
  });

  test("an old note that nothing leads to is doubtful, until the README links to it", async () => {
    const repo = gitRepo({ "src/oven.ts": "", "oven-notes.md": MENTION }, day(1));
    for (let n = 2; n < 13; n++) repo.commit({}, day(n));
    expect(await found(repo.commit({ src: null }, day(14)))).toEqual([]);
    expect(await found(repo.write({ "README.md": "[Ovens](oven-notes.md)" }))).toHaveLength(1);
  });
});

describe("the claim was true, or is a lone mistake", () => {
  test("links into one absent folder are one doubtful entry, and a lone one names its commit", async () => {
    const repo = gitRepo({
      "INSTALL.md": "[a](api/a.md) [b](api/b.md) [c](api/c.md)\n[d](guide.md)",
    });
    const { observations, doubtful } = await run(repo);
    expect(observations).toMatchObject([
      { quote: "guide.md", evidence: expect.stringContaining(head(repo)) },
    ]);
    expect(doubtful).toMatchObject([{ path: "INSTALL.md", count: 3 }]);
  });

  test("so are the links of many pages that a build moves, though each has a repair", async () => {
    const names = [..."abcdefgh"];
    const files = names.flatMap((name) => [
      [`lib/${name}/readme.md`, `[a](../../usage/${name}.md)`],
      [`docs/usage/${name}.md`, ""],
    ]);
    expect(await run(gitRepo(Object.fromEntries(files)))).toMatchObject({
      observations: [],
      doubtful: [{ count: 8 }],
    });
  });

  test("what is planned, optional, on the forge or in a sample is no mistake", async () => {
    const repo = gitRepo({
      "a.md": "## Planned\n\n- [Scones](scones.c)",
      "b.md": "[extra.txt](extra.txt) is optional.",
      ".github/reply.md": "See [the intro](../tree/HEAD/README.md).",
      "c.md": "```markdown\n```sh\nls\n```\n\nSee [forms](FORMS.md).\n```",
    });
    expect(await found(repo)).toEqual([]);
  });

  test("a path that never existed counts in an agent file, where it plainly means this repository", async () => {
    const text = [
      "Tax is in `src/billing/tax.ts`, and cards in `src/billing/pay.ts` and `src/billing/card.ts`.",
      "Totals are in `src/billing/totals.ts`.",
    ].join("\n\n");
    const files = {
      "src/billing/pay.ts": "",
      "src/billing/card.ts": "",
      "src/billing/totals.ts": "",
    };
    expect(await found(gitRepo({ ...files, "AGENTS.md": text, "README.md": text }))).toEqual([
      "AGENTS.md:1 src/billing/tax.ts",
    ]);
    for (const other of [
      "Name it e.g. `src/billing/tax.ts`.",
      "See `src/billing/my-tax.ts`.",
      "See `app/tax.ts`.",
    ]) {
      expect(await found(gitRepo({ ...files, "AGENTS.md": other }))).toEqual([]);
    }
  });

  test("a bare name is not matched to a deleted sample, nor stale while another file has it", async () => {
    const repo = afterDeleting(["evals/tea/summary.md", "skills/tea/scripts/pour.py"], {
      "scripts/pour.py": "",
      "skills/tea/SKILL.md": "The run ends with `summary.md`.\n\nEvery cup goes through `pour.py`.",
    });
    expect(await found(repo)).toEqual([]);
  });

  test("a comment that tells of the move or shows an input is not stale, nor text written after an old removal", async () => {
    const repo = afterDeleting(["shop/till.py", "docs/steps.md"], {
      "route.js": "/**\n * /steps/one -> docs/steps.md\n */",
    });
    expect(await found(repo.commit({ "a.py": '"""Split from ``shop/till.py``."""' }))).toEqual([]);
    expect(
      await found(age(repo, 60).commit({ "README.md": "Reinstall from `shop/till.py`." })),
    ).toEqual([]);
  });

  test("a comment in the past tense is not stale", async () => {
    const repo = afterDeleting(["shop/till.py"], {
      "a.py": '"""``shop/till.py`` rounded each line, so totals drifted."""',
      "b.py": '"""``shop/till.py`` rounds each line."""',
    });
    expect(await found(repo)).toEqual(["b.py:1 shop/till.py"]);
  });

  test("a link in the source of a generated page is not repointed", async () => {
    const repo = gitRepo({ "tools/README.src.md": "[a](docs/use.md)", "docs/use.md": "" });
    expect(await run(repo)).toMatchObject({ observations: [], doubtful: [{ line: 1 }] });
  });

  test("a line that was rewritten around a recent removal does not vouch for the name", async () => {
    const repo = gitRepo({ "a.py": "class TillRoll:\n  pass", "README.md": "Use `TillRoll`." });
    age(repo, 60).commit({ "a.py": "" }).commit({ "README.md": "Always use `TillRoll`." });
    expect(await found(repo)).toEqual(["README.md:1 TillRoll"]);
  });

  test("a slash command with the project's name is stale whenever it was written", async () => {
    const gone = [".claude/commands/shop-open.md", ".claude/commands/tidy-up.md"];
    const repo = age(afterDeleting(gone, { "cmd/shop/main.go": "package main" }), 60);
    expect(await found(repo.commit({ "README.md": "`/shop-open` and `/tidy-up`" }))).toEqual([
      "README.md:1 /shop-open",
    ]);
  });

  test("an ignored name that is committed elsewhere is no build's output", async () => {
    const repo = gitRepo({
      "src/sketch.ts": "a",
      "sketch.ts": "b",
      "README.md": "`src/sketch.ts`",
    });
    expect(await found(repo.commit({ "src/sketch.ts": null, ".gitignore": "sketch.ts" }))).toEqual([
      "README.md:1 src/sketch.ts",
    ]);
  });

  test("a removed file that git ignores is still a dead link", async () => {
    const repo = gitRepo({
      "sketch.ts": "a\n",
      "CONTRIBUTING.md": "[a](sketch.ts)",
      "README.md": "`sketch.ts`",
      Makefile: "all:\n\tdraw sketch.ts",
    });
    expect(await found(repo.commit({ "sketch.ts": null, ".gitignore": "sketch.ts" }))).toEqual([
      "CONTRIBUTING.md:1 sketch.ts",
    ]);
  });
});

test("a name that may live on is doubtful", async () => {
  const repo = gitRepo({
    "src/a.py": 'os.environ["SHOP_TEMP_DIR"]\nclass init_catalog(babel.init_catalog):\n  pass',
    "README.md": "`SHOP_TEMP_DIR` `init_catalog`",
  }).commit({ "src/a.py": 'setting("SHOP_", "TEMP_DIR")' });
  const { observations, doubtful } = await run(repo);
  expect([observations.length, doubtful.length]).toEqual([0, 2]);
});

test("findings with one cause say so", async () => {
  const repo = afterDeleting(["api/a.md", "api/b.md"], {
    "README.md": "[a](api/a.md) [b](api/b.md) [c](c.md)",
  });
  const cause = `api/ was removed in ${head(repo)}`;
  expect((await run(repo)).observations.map((one) => one.cause)).toEqual([cause, cause, undefined]);
});

test("a warning against something stays true when it is gone", async () => {
  const repo = afterDeleting(["src/oven.ts"], {
    "a.md": "Never import `src/oven.ts`.",
    "b.md": "Never edit `src/oven.ts`.",
  });
  expect(await found(repo)).toEqual(["b.md:1 src/oven.ts"]);
});
