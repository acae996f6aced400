import { expect, test } from "vitest";
import { readLastRuns } from "../../src/issues/read.js";
import filed from "./filed-by-0.1.json" with { type: "json" };
import {
  RELEASED_FINDINGS as FOUND,
  actionsOf,
  judged,
  mondayOf,
  report,
  subjectsIn,
  tracker,
  withRule,
} from "./support.js";

// The fixture is what version 0.1 left in the stand-in, after a person had dismissed "dismissed".
async function carriedOn() {
  const made = await tracker({
    issues: structuredClone(filed),
    files: { "README.md": "make all" },
  });
  const open = () => made.github.findings().filter(({ state }) => state === "open");
  return { ...made, open };
}
const found = (...names: string[]) => judged(names.map((name) => FOUND[name]));
const STANDING = ["kept", "dismissed", "claim", "twin1", "twin2", "waiting"];

test("the issues and the dashboard of version 0.1 are carried on", async () => {
  const { github, send, context, open } = await carriedOn();
  expect((await readLastRuns(context())).lastRuns.get("docs").completedAt).toBe(mondayOf(1));
  const same = await send(report(2, [found(...STANDING)]), { maxOpen: 4 });
  // Only one of the two issues with one title is edited.
  expect(actionsOf(same)).toEqual(["updated", "dismissed", "waiting"]);
  expect(new Set(open().map(({ title }) => title)).size).toBe(4);

  await send(report(3, [found("dismissed", "claim", "gone", "waiting")]));
  expect(open().map(subjectsIn)).toEqual(["gone", "claim", "waiting"]);
  expect(github.state.issues).toHaveLength(filed.length + 1);
  expect(github.dashboard().body).toMatch(/harness-gc:end[^\n]*$/);
});

test("they move into a group", async () => {
  const { send, open } = await carriedOn();
  await send(withRule(report(2, [found(...STANDING)]), { issues: "per-rule" }));
  expect(open().map(subjectsIn)).toEqual(["kept claim twin twin waiting"]);
});
