import { expect, test } from "vitest";
import { readLastRuns } from "../../src/issues/read.js";
import { closeIssue, type Fault } from "../support/github/index.js";
import {
  crashed,
  finding,
  judged,
  mondayOf,
  report,
  result,
  subjectsIn,
  tracker,
  withRule,
} from "./support.js";

const [a, b, c, d] = ["a", "b", "c", "d"].map((subject) => finding(subject));
const claim = finding("claim", { source: "agent", quote: "make all" });

/** What people do before each run, what it finds, and which issues must be open after it. */
const SINGLE = [
  { ran: judged([a, b, claim]), open: "a b claim" },
  { ran: result([{ ...a, line: 23 }, c]), open: "a claim c" },
  { ran: crashed(), open: "a claim c" },
  { closes: ["c", "maintainer"], ran: judged([a, b, c]), open: "a b claim" },
  { closes: ["b", "stale[bot]"], ran: judged([{ ...a, allowed: true }, b, c]), open: "b" },
  { ran: result([d]), fields: { branch: "feature" }, open: "b d" },
  { ran: result([a, { ...d, fixed: true }, c]), open: "a d" },
  { ran: judged([b, c, claim]), open: "b claim" },
];

const e = finding("e", { path: "docs/guide.md" });
const GROUPED = [
  { issues: "per-finding", ran: judged([a, claim]), open: "a,claim" },
  { issues: "per-rule", ran: judged([a, b, claim]), open: "a b claim" },
  { issues: "per-rule", ran: crashed(), open: "a b claim" },
  { issues: "per-rule", ran: judged([{ ...a, allowed: true }, b, e]), open: "b e claim" },
  { issues: "per-file", ran: judged([b, e]), open: "b,e" },
  { closes: ["b", "maintainer"], issues: "per-file", ran: result([b, c]), open: "c" },
  { snoozes: "c", issues: "per-file", ran: result([b, c, e]), open: "e" },
  { issues: "per-finding", ran: result([a, b, c, e]), open: "a,e" },
];
const PLAYS = {
  single: SINGLE.map((week) => ({ ...week, open: week.open.replaceAll(" ", ",") })),
  grouped: GROUPED,
};

const FAULTS: Record<string, (call: number, at: number) => Fault | undefined> = {
  "a 500": (call, at) => (call === at ? { status: 500 } : undefined),
  "a 502 that went through": (call, at) =>
    call === at ? { status: 502, goesThrough: true } : undefined,
  "a rate limit": (call, at) =>
    call === at ? { status: 429, headers: { "retry-after": "0" } } : undefined,
  "a cut that lasts": (call, at) => (call >= at ? { goesThrough: call === at } : undefined),
};

const CASES = Object.keys(PLAYS).flatMap((play) => Object.keys(FAULTS).map((name) => [play, name]));

test.each(CASES)("eight weeks of %s issues, with %s at every call in turn", async (play, name) => {
  const { github, send, context } = await tracker({ files: { "README.md": "make all" } });
  const tracked = () => github.state.issues.map(({ closedAt, ...issue }) => issue);

  for (const [week, { closes, snoozes, issues, ran, fields, open }] of PLAYS[play].entries()) {
    const about = (subject: string) =>
      github.findings().find((each) => each.state === "open" && subjectsIn(each) === subject);
    if (snoozes)
      about(snoozes).comments.push({
        author: "maintainer",
        body: "/snooze 30d",
        at: mondayOf(week),
      });
    if (closes) closeIssue(about(closes[0]), closes[1], "not_planned");
    const sent = withRule(report(week, [ran], fields), { issues });
    const before = structuredClone(github.state);
    expect((await send(sent)).failures).toEqual([]);
    const calls = github.requests.length;
    const faultless = tracked();
    const titles = github.findings().map(({ title }) => title);
    expect(new Set(titles).size).toBe(titles.length);
    const stillOpen = github.findings().filter(({ state }) => state === "open");
    expect(stillOpen.map(subjectsIn).join(), `week ${week}`).toBe(open);

    for (let at = 1; at <= calls; at++) {
      github.state = structuredClone(before);
      github.fault = () => FAULTS[name](github.requests.length, at);
      const { failures } = await send(sent);
      github.fault = undefined;
      // A run that reports no failure must have done the whole job.
      if (failures.length > 0) expect((await send(sent)).failures).toEqual([]);
      expect(tracked(), `week ${week}, call ${at}`).toEqual(faultless);
    }
  }
  expect((await readLastRuns(context())).lastRuns.get("docs").completedAt).toBe(mondayOf(7));
});
