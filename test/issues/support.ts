import { type Finding, type Source, toFinding } from "../../src/domain/finding.js";
import { type Report, summarised } from "../../src/domain/report.js";
import { restate, type Result } from "../../src/domain/result.js";
import { publish, type PublishOptions } from "../../src/engine/publish.js";
import { Repo } from "../../src/repo/repo.js";
import { startGitHub } from "../support/github/index.js";
import { tempFolder } from "../support/repo.js";

export const QUICK = { retryMs: [5, 20], limitMs: 1000 };

export const commitOf = (week: number) => week.toString(16).padStart(40, "c");
export const mondayOf = (week: number) =>
  new Date(Date.UTC(2026, 0, 5 + 7 * week, 9)).toISOString();

export function finding(subject: string, fields: Partial<Finding> = {}): Finding {
  const source: Source = fields.source ?? "builtin";
  const seen = {
    subject,
    path: "README.md",
    line: 3,
    message: `${subject} is stale`,
    remedy: "Fix it.",
  };
  return { ...toFinding("docs", source, { ...seen, ...fields }), ...fields };
}

export function result(findings: Finding[], fields: Partial<Result> = {}): Result {
  const runner = { kind: "agent", check: "docs" } as const;
  const blank = { rule: "docs", name: "Docs", notChecked: [], notes: [], durationMs: 1, runner };
  return restate({ ...blank, status: "clean", findings, ...fields });
}

export const judged = (findings: Finding[], fields: Partial<Result> = {}) =>
  result(findings, { judgement: { via: "api" }, ...fields });

export const crashed = (fields: Partial<Result> = {}) =>
  result([], { status: "unknown", reason: "crashed", detail: "It fell over.", ...fields });

export function report(week: number, results: Result[], fields: Partial<Report> = {}): Report {
  const rules = results.map(({ rule, name }) => ({
    ...{ id: rule, name, line: 5, whatItChecks: "Whether the docs are true", enabled: true },
    ...({ frequency: "weekly", enforcement: "deterministic" } as const),
    labels: ["docs"],
  }));
  return summarised({
    ...{
      schemaVersion: 1,
      repository: "org/app",
      branch: "main",
      commit: commitOf(week),
      dirty: false,
    },
    ...{ startedAt: mondayOf(week), harness: "HARNESS.md", due: true, agent: false },
    ...{ rules, results, notes: [], failures: [] },
    ...fields,
  });
}

/** A stand-in, and `run`, which publishes one result a week to it from a folder with no checkout. */
export async function tracker(settings?: Parameters<typeof startGitHub>[0]) {
  const github = await startGitHub(settings);
  const folder = tempFolder();
  const context = () => ({ repo: new Repo(folder, false), env: github.env, retry: QUICK });
  const send = (sent: Report, options?: PublishOptions) => {
    github.requests.length = 0;
    return publish(sent, context(), options);
  };
  let week = 0;
  const run = (ran: Result | Finding[], fields?: Partial<Report>, options?: PublishOptions) =>
    send(report(week++, [Array.isArray(ran) ? result(ran) : ran], fields), options);
  const states = () => github.findings().map(({ state }) => state);
  return { github, context, send, run, states };
}

export const actionsOf = ({ publication }: Report) =>
  publication.actions.map(({ action }) => action);

/** The report with these fields on each of its rules. */
export const withRule = (sent: Report, fields: object): Report => ({
  ...sent,
  rules: sent.rules.map((rule) => ({ ...rule, ...fields })),
});

/** The subjects on an issue's checklist, or else the one in its title. */
export function subjectsIn({ title, body }) {
  const lines = [...body.matchAll(/^- \[.\] .*$/gm)].map(([line]) => line);
  return (lines.length > 0 ? lines : [title])
    .map((line) => /(\w+) is stale/.exec(line)?.[1])
    .join(" ");
}

/** The findings behind filed-by-0.1.json. */
export const RELEASED_FINDINGS = {
  ...Object.fromEntries(["kept", "gone", "dismissed", "waiting"].map((it) => [it, finding(it)])),
  claim: finding("claim", { source: "agent", quote: "make all" }),
  twin1: finding("twin1", { message: "twin is stale" }),
  twin2: finding("twin2", { message: "twin is stale", line: 9 }),
};
