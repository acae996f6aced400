import { expect, test } from "vitest";
import { readLastRuns } from "../../src/issues/read.js";
import { closeIssue, type Fault } from "../support/github/index.js";
import { crashed, finding, judged, mondayOf, report, result, tracker } from "./support.js";

const [a, b, c, d] = ["a", "b", "c", "d"].map((subject) => finding(subject));
const claim = finding("claim", { source: "agent", quote: "make all" });

/** What people do before each run, what it finds, and which issues must be open after it. */
const WEEKS = [
  { ran: judged([a, b, claim]), open: "a b claim" },
  { ran: result([{ ...a, line: 23 }, c]), open: "a claim c" },
  { ran: crashed(), open: "a claim c" },
  { closes: ["c", "maintainer"], ran: judged([a, b, c]), open: "a b claim" },
  { closes: ["b", "stale[bot]"], ran: judged([{ ...a, allowed: true }, b, c]), open: "b" },
  { ran: result([d]), fields: { branch: "feature" }, open: "b d" },
  { ran: result([a, { ...d, fixed: true }, c]), open: "a d" },
  { ran: judged([b, c, claim]), open: "b claim" },
];

const FAULTS: Record<string, (call: number, at: number) => Fault | undefined> = {
  "a 500": (call, at) => (call === at ? { status: 500 } : undefined),
  "a 502 that went through": (call, at) =>
    call === at ? { status: 502, goesThrough: true } : undefined,
  "a rate limit": (call, at) =>
    call === at ? { status: 429, headers: { "retry-after": "0" } } : undefined,
  "a cut that lasts": (call, at) => (call >= at ? { goesThrough: call === at } : undefined),
};

const subjectOf = ({ title }) => /: (\w+) is stale/.exec(title)[1];

test.each(Object.keys(FAULTS))("eight weeks, with %s at every call in turn", async (name) => {
  const { github, send, context } = await tracker({ files: { "README.md": "make all" } });
  const tracked = () => github.state.issues.map(({ closedAt, ...issue }) => issue);

  for (const [week, { closes, ran, fields, open }] of WEEKS.entries()) {
    if (closes) {
      const issue = github.findings().find((each) => subjectOf(each) === closes[0]);
      closeIssue(issue, closes[1], "not_planned");
    }
    const sent = report(week, [ran], fields);
    const before = structuredClone(github.state);
    expect((await send(sent)).failures).toEqual([]);
    const calls = github.requests.length;
    const faultless = tracked();
    const subjects = github.findings().map(subjectOf);
    expect(new Set(subjects).size).toBe(subjects.length);
    const stillOpen = github.findings().filter(({ state }) => state === "open");
    expect(stillOpen.map(subjectOf).join(" "), `week ${week}`).toBe(open);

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
