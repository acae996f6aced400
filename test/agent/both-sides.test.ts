import { describe, expect, test } from "vitest";
import { toAnswer } from "../../src/agent/answer.js";
import { briefing } from "../../src/agent/briefing/briefing.js";
import { reviewAnswer } from "../../src/agent/verify/answer.js";
import { ran } from "../../src/domain/outcome.js";
import { planChanges } from "../../src/fixes/plan.js";
import { gitRepo } from "../support/repo.js";
import { assignment, claim, review } from "./support.js";

const repo = gitRepo({
  "README.md":
    "It retries 3 times on port 80.\nUse port 80.\nUse port 80.\nCall oldName, and write my.config.js.\n",
  "src/util.js": "const RETRIES = 3;\nconst PORT = 8080;\nexport function loadConfig() {}\n",
  "many.md": "See gone.md, twice.\n".repeat(9),
});
const quote = "retries 3 times";
const inUtil = (text: string) => ({ path: "src/util.js", quote: text });

describe("because", () => {
  test.each([
    [inUtil("PORT = 8080"), "src/util.js:2 has: PORT = 8080"],
    [{ missing: { path: "src", text: "oldName" } }, '"oldName" does not occur in src.'],
    [{ missing: "src/retry.js" }, "src/retry.js does not exist."],
    [{ quote: "Docs are true" }, "The rule says: Docs are true"],
  ])("%j is shown", async (because, shown) => {
    expect((await review(repo, [claim({ quote, because })])).found).toMatchObject([
      { evidence: `${quote}\n${shown}` },
    ]);
  });

  test.each([
    [inUtil("RETRIES = 5"), /Line 1 comes closest: const RETRIES = 3;/],
    [inUtil("PORT = 80"), /inside a word or number/],
    [{ path: "README.md", quote: "3 times" }, /quotes the text at fault/],
    [{ path: "../util.js", quote: "RETRIES" }, /outside the repository/],
    [{ missing: { path: "src", text: "loadConfig" } }, /not missing/],
    [{ quote: "Anything goes" }, /the rule does not say that/],
    [{ path: "src/util.js" }, /needs `path` and `quote`/],
  ])("%j is rejected", async (because, why) => {
    expect((await review(repo, [claim({ quote, because })])).reasons).toEqual([
      expect.stringMatching(why),
    ]);
  });

  test("is required over the API for a quote and for an edit, and not for a bare absence", async () => {
    const missing = { path: "README.md", text: "LOG_LEVEL" };
    const edits = [{ path: "README.md", old: "Call", new: "LOG_LEVEL" }];
    const answer = toAnswer(
      { findings: [claim({ quote }), claim({ missing, edits }), claim({ missing })] },
      "a.json",
    );
    const { kept, rejected } = await reviewAnswer(await assignment(repo), answer, {
      needsBecause: true,
    });
    expect(kept).toHaveLength(1);
    expect(rejected.map(({ reason }) => reason)).toEqual(
      Array(2).fill(expect.stringContaining("no `because`")),
    );
  });
});

describe("a message", () => {
  test.each([
    ["The README says 3, but src/util.js sets RETRIES = 5.", /sets RETRIES to 5, and it is 3/],
    ["`util.js` sets `MAX_TRIES` to 5.", /MAX_TRIES, which is not in that file/],
    ["src/retry.js makes five tries.", /no file src\/retry.js/],
    ["The code calls `retryForever()`.", /retryForever, which occurs nowhere/],
    ["src/util.js does not exist.", /calls src\/util.js absent/],
    ["It names `loadConfig`, which no longer exists.", /src\/util.js defines it/],
  ])("%s is rejected", async (message, why) => {
    expect((await review(repo, [claim({ quote, message })])).reasons).toEqual([
      expect.stringMatching(why),
    ]);
  });

  test.each([
    "src/util.js:2 sets PORT = 8080, and Node.js reads my.config.js.",
    "src/retry.js was removed, and `retryForever` is gone.",
    "`loadConfig` does not exist on the client.",
    "The retry option of src/util.js is missing.",
    "`oldName` no longer exists; see https://example.com/docs/a.md.",
  ])("%s stands", async (message) => {
    expect((await review(repo, [claim({ quote, message })])).reasons).toEqual([]);
  });
});

describe("no claim vanishes", () => {
  const port = (line: number) =>
    claim({
      quote: "port 80",
      line,
      message: "The port is 8080.",
      edits: [{ path: "README.md", old: "80", new: "8080" }],
    });

  test("two on one line, and two on identical lines, are findings, each with its edit", async () => {
    const { found } = await review(repo, [port(3), port(2), port(1), claim({ quote })], {
      rule: { autoFix: true },
    });
    expect(new Set(found.map(({ subject }) => subject)).size).toBe(4);
    expect(found[2].subject).toBe("Use port 80.");
    const [change] = planChanges(
      (await assignment(repo)).view.repo,
      found.flatMap(({ fix }) => fix ?? []),
    );
    expect(change.after?.content.toString()).toBe(repo.read("README.md").replaceAll("80", "8080"));
  });

  test("of two on the same words, one is listed as rejected", async () => {
    const { found, reasons } = await review(repo, [
      claim({ quote }),
      claim({ quote: "3 times", message: "Other." }),
    ]);
    expect([found.length, reasons]).toEqual([1, [expect.stringContaining("the same text")]]);
  });

  test("every line of a proved finding is in the briefing, and other drift on one is a finding", async () => {
    const proved = ran([
      {
        path: "many.md",
        line: 1,
        quote: "gone.md",
        subject: "gone.md",
        message: "It is gone.",
        remedy: "-",
      },
    ]);
    expect(await briefing(await assignment(repo, { proved }))).toContain(
      "On lines 1, 2, 3, 4, 5, 6, 7, 8, 9.",
    );
    const findings = [
      claim({ path: "many.md", quote: "gone.md", line: 9 }),
      claim({ path: "many.md", quote: "twice" }),
    ];
    expect((await review(repo, findings, { proved })).found).toMatchObject([{ quote: "twice" }]);
  });
});
