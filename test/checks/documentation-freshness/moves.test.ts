import { expect, test } from "vitest";
import { gitRepo } from "../../support/repo.js";
import { applyFixes, head, run } from "./support.js";

const BODY = "export const pay = () => charge(card);\n".repeat(5);

test("a move is followed to its end, and every mention is repointed in its own style", async () => {
  const page = (path) =>
    `[\`${path}\`](../${path}#L3) and \`old/src/pay.ts\`\n\n\`\`\`sh\nnode ./${path} ./${path}\n\`\`\`\n`;
  const repo = gitRepo({ "src/pay.ts": BODY, "docs/a.md": page("src/pay.ts") });
  const first = head(repo.commit({ "src/pay.ts": null, "lib/pay.ts": BODY }));
  const { observations } = await run(repo.commit({ "lib/pay.ts": null, "core/charge.ts": BODY }));
  expect(observations).toMatchObject([
    { message: `\`src/pay.ts\` was moved in ${first} and is now \`core/charge.ts\`.` },
  ]);
  applyFixes(repo, observations);
  expect(repo.read("docs/a.md")).toBe(page("core/charge.ts"));
  expect((await run(repo)).observations).toEqual([]);
});

test("folders, names with spaces and two fixes on one line", async () => {
  const repo = gitRepo({
    "src/api/a.ts": BODY,
    "guide.md": "# Use\n",
    "README.md": "`src/api/` [g](./guide.md#use)",
  }).commit({ src: null, "guide.md": null, "lib/api/a.ts": BODY, "docs/the guide.md": "# Use\n" });
  applyFixes(repo, (await run(repo)).observations);
  expect(repo.read("README.md")).toBe("`lib/api/` [g](./docs/the%20guide.md#use)");
});

test("mentions of several moves may alternate on a line", async () => {
  const page = (code, guide) =>
    `\`${code}\` [g](${guide}) \`${code}:3\` \`src/gone.ts\` é\r\nEnd\r\n`;
  const repo = gitRepo({
    ...{ "src/a.ts": BODY, "src/gone.ts": "gone\n", "g.md": "# Use\n" },
    "README.md": page("src/a.ts", "g.md"),
  }).commit({ src: null, "g.md": null, "lib/a.ts": BODY, "docs/g.md": "# Use\n" });
  applyFixes(repo, (await run(repo)).observations);
  expect(repo.read("README.md")).toBe(page("lib/a.ts", "docs/g.md"));
});

test("there is no fix for two new places, an empty file, or HARNESS.md", async () => {
  const repo = gitRepo({
    "src/pay.ts": BODY,
    "src/empty.py": "",
    "src/tax.ts": "tax\n",
    "README.md": "`src/pay.ts` `src/empty.py`",
    "HARNESS.md": "`src/tax.ts`",
  }).commit({ src: null, "a/pay.ts": BODY, "b/pay.ts": BODY, "c/new.py": "", "d/tax.ts": "tax\n" });
  const { observations } = await run(repo);
  expect(observations.map(({ message }) => message.replace(head(repo), "X"))).toEqual([
    "`src/tax.ts` was moved in X and is now `d/tax.ts`.",
    "`src/pay.ts` was moved in X and is now `a/pay.ts`, `b/pay.ts`.",
    "`src/empty.py` was removed in X.",
  ]);
  expect(observations.filter(({ fix }) => fix)).toEqual([]);
});
