import { describe, expect, test } from "vitest";
import { gitRepo } from "../../support/repo.js";
import { afterDeleting, age, found, head, run } from "./support.js";

const sh = (code) => `\`\`\`sh\n${code}\n\`\`\`\n`;

/** One document for each text, so that one repository serves a whole table. */
const pages = (texts) => Object.fromEntries(texts.map((text, n) => [`page-${n + 10}.md`, text]));

describe("a removed path", () => {
  test("is reported with its commit, once in each file", async () => {
    const repo = afterDeleting(["src/billing.ts"], {
      "README.md": "Intro\n\nSee `src/billing.ts`.\n\nAnd [again](./src/billing.ts).\n",
      "AGENTS.md": "Edit `src/billing.ts:12`.\n",
    });
    const { observations } = await run(repo);
    expect(observations).toMatchObject([
      { path: "AGENTS.md", line: 1, kind: "stale-path", quote: "src/billing.ts" },
      { path: "README.md", line: 3, evidence: expect.stringContaining("Also on line 5.") },
    ]);
    expect(observations[0].message).toBe(`\`src/billing.ts\` was removed in ${head(repo)}.`);
  });

  test("is found in spans, tables, commands and imports", async () => {
    const texts = [
      "| File |\n| - |\n| `tools/ship.sh` |",
      "Run `bash tools/ship.sh --now`.",
      "Everything is in `tools/`.",
      "On Windows, `tools\\ship.sh`.",
      "1. Step\n\n   ```bash\n   ./tools/ship.sh\n   ```",
      "> ```console\n> $ sh tools/ship.sh\n> ```",
      "Run:\n\n    sh tools/ship.sh",
      sh("env A=1 sh \\\n  tools/ship.sh"),
      sh("git clone https://example.invalid/app.git\ncd app\nsh tools/ship.sh"),
      sh("(cd elsewhere && make)\nsh tools/ship.sh"),
    ];
    const repo = afterDeleting(["tools/ship.sh"], {
      ...pages(texts),
      "CLAUDE.md": "@tools/ship.sh",
    });
    expect(await found(repo)).toHaveLength(texts.length + 1);
  });

  test("is resolved from a workspace package and after cd", async () => {
    const repo = afterDeleting(["packages/a/src/pay.ts", "packages/b/src/tax.ts"], {
      "packages/a/package.json": "{}",
      "packages/b/package.json": "{}",
      "packages/b/src/pay.ts": "",
      "packages/a/README.md": "See `src/pay.ts`.",
      "README.md": `See \`src/pay.ts\`.\n\n${sh("cd packages/b\nnode src/tax.ts")}`,
    });
    expect(await found(repo)).toEqual([
      "README.md:5 src/tax.ts",
      "packages/a/README.md:1 src/pay.ts",
    ]);
  });

  test("is reported before the deletion is committed", async () => {
    const repo = gitRepo({ "lib/a.py": "", "README.md": "`lib/a.py`" }).write({ "lib/a.py": null });
    const { observations } = await run(repo);
    expect(observations[0].message).toBe("`lib/a.py` was removed in the working tree.");
  });
});

describe("stays quiet", () => {
  test("on what is no path, or no drift", async () => {
    const texts = [
      "`src/*.ts`, `docs/<name>.md`, `try/catch`, `-a/--text`, `feature/login`, `src/never.ts`",
      "Import `src/utils`.",
      "The build is `out/app.js`.",
      "We removed `src/pay.ts`.",
      "`src/pay.ts` is no longer\nneeded.",
      "## Migrating\n\nOpen `src/pay.ts`.",
      "## 1.2.0\n\n- Fix [this](src/pay.ts)",
      "Create `src/pay.ts` and fill it in.",
      "In your project, open `src/pay.ts`.",
      "See [`src/pay.ts`](https://example.invalid/other).",
      "<!-- `src/pay.ts`\n\n[a](src/pay.ts) -->",
      "```text\nsrc/pay.ts\n```\n\n```js\nimport './src/pay.ts'\n```",
      "```console\n$ npm run lint\nsrc/pay.ts\n```",
      sh("error in: src/pay.ts\n# src/pay.ts\ncat <<EOF\nsrc/pay.ts\nEOF"),
      sh("touch src/pay.ts\nnode src/pay.ts"),
      sh("cd my-app\nnode src/pay.ts"),
      sh("git checkout src/pay.ts\nbuild -o src/pay.ts"),
    ];
    const repo = afterDeleting(["src/pay.ts", "src/utils/a.ts", "out/app.js"], {
      ...pages(texts),
      "src/utils.ts": "",
    });
    expect(await found(repo.commit({ ".gitignore": "out/\n" }))).toEqual([]);
  });

  test("in historical documents and other people's files", async () => {
    const names = [
      ...["CHANGELOG.md", "docs/plans/a.md", "docs/adr/b.md", "blog/c.md", "REFLECTION_LOG.md"],
      ...["notes/2025-01-31-d.md", "release-notes.md", "vendor/x/README.md", "test/fixtures/e.md"],
    ];
    const text = "`src/pay.ts` [a](missing.md)";
    const repo = afterDeleting(["src/pay.ts"], {
      ...Object.fromEntries(names.map((name) => [name, text])),
      "docs/use-queues.md": `# Use queues\n\n## Status\n\nAccepted\n\n${text}`,
    });
    expect(await found(repo)).toEqual([]);
  });

  test("on a common name in a manual, which is doubtful", async () => {
    const text = "Set it in `tsconfig.json`.";
    const repo = afterDeleting(["tsconfig.json"], {
      "docs/setup.md": text,
      "CONTRIBUTING.md": text,
    });
    const { observations, doubtful } = await run(repo);
    expect(observations).toMatchObject([{ path: "CONTRIBUTING.md" }]);
    expect(doubtful).toMatchObject([
      { path: "docs/setup.md", why: "It may be in the reader's project." },
    ]);
  });

  test.each([
    [49, 3],
    [50, 0],
  ])(
    "%i commits on, about a name written later, still in the code or called legacy: %i",
    async (commits, count) => {
      const repo = afterDeleting(["ship.sh", "conf/users.yml", "src/v1.js"], {
        "API.md": "The legacy client is `src/v1.js`.",
        "README.md": "Settings are in `conf/users.yml`.",
        "src/load.js": 'read("conf/users.yml");',
      });
      age(repo, commits).write({ "AGENTS.md": "Run `ship.sh`." });
      expect(await found(repo)).toHaveLength(count);
    },
  );
});

test("ignore comments cover a line, the next line or block, a range, or a file", async () => {
  const mention = "`src/pay.ts`";
  const repo = afterDeleting(["src/pay.ts"], {
    "a.md": `${mention} <!-- harness-gc-ignore -->\n${mention}`,
    "b.md": `<!-- harness-gc-ignore -->\n\n${sh("ls\nnode src/pay.ts")}${mention}`,
    "c.md": `<!-- harness-gc-ignore-start -->\n${mention}\n\n${mention}\n<!-- harness-gc-ignore-end -->\n${mention}`,
    "d.md": `${mention}\n\n<!-- harness-gc-ignore-file -->`,
    "e.md": `\`<!-- harness-gc-ignore -->\` ${mention}`,
    "f.rst": ".. harness-gc-ignore\n\n``src/pay.ts``\n",
    "g.ts": `// harness-gc-ignore\n/** ${mention} */`,
  });
  expect(await found(repo)).toEqual(
    ["a.md:2", "b.md:7", "c.md:6", "e.md:1"].map((at) => `${at} src/pay.ts`),
  );
});

test("a manual that names a lost part of its own site may mean the reader's site", async () => {
  const text = "Headers are in `docs/public/_headers`, and the parser in `src/parse.ts`.";
  const repo = afterDeleting(["docs/public/_headers", "src/parse.ts"], {
    "docs/.vitepress/config.ts": "export default {};",
    "docs/deploy.md": text,
    "CONTRIBUTING.md": text,
  });
  const { observations } = await run(repo);
  expect(observations.map(({ path, quote }) => `${path} ${quote}`).sort()).toEqual([
    "CONTRIBUTING.md docs/public/_headers",
    "CONTRIBUTING.md src/parse.ts",
    "docs/deploy.md src/parse.ts",
  ]);
});
