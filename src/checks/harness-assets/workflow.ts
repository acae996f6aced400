import { parseDocument } from "yaml";
import type { Observation } from "../../domain/finding.js";
import { isObject } from "../../domain/json.js";
import type { Rule } from "../../domain/rule.js";
import { type Asset, needsDailyRun, STAMP } from "./assets.js";
import { behind, fromOlderTemplate, switchedOff } from "./faults.js";

interface Step {
  /** The script without its comments, or the action's name. */
  does: string;
  isOff: boolean;
}

const RUNS =
  /harness-gc(?:\.cjs)?["']? {1,9}(?:run|--due|--issues|--trust-commands)\b|^(?:npx )?harness-gc$|^uses .{0,200}\/harness-gc@/m;
const PUBLISHES = /harness-gc(?:\.cjs)?["']? {1,9}publish\b|--issues\b/;

/** Whether a workflow is meant to run harness-gc, whether or not it would. */
export function isOurWorkflow(text: string): boolean {
  return (
    STAMP.test(text) ||
    (text.includes("harness-gc") && stepsOf(parseWorkflow(text)).some(runsRules))
  );
}

/** What keeps a workflow of ours from running the rules when they are due. */
export function workflowFaults(asset: Asset, text: string, rules: readonly Rule[]): Observation[] {
  const workflow = parseWorkflow(text);
  const off = (why: string): Observation[] => [
    switchedOff(asset, why, "Put that right, or delete the file and run `harness-gc init`."),
  ];
  if (!workflow) return off("it is not a workflow in valid YAML");
  const schedule = isObject(workflow.on) && workflow.on.schedule;
  const crons = records(schedule).flatMap(({ cron }) => (typeof cron === "string" ? [cron] : []));
  const steps = stepsOf(workflow);
  const live = steps.filter(({ isOff }) => !isOff);
  if (crons.length === 0) return off("it has no schedule");
  if (!steps.some(runsRules)) return off("no step runs the rules");
  if (!live.some(runsRules)) return off("the step or job that runs the rules has `if: false`");
  if (STAMP.test(text) && !live.some(({ does }) => PUBLISHES.test(does))) {
    return off("no step files the findings, or records that the rules ran");
  }
  const lacksDays = needsDailyRun(rules) && new Set(crons.flatMap(weekdaysOf)).size < 7;
  return [
    ...fromOlderTemplate(asset, text),
    ...(lacksDays ? [behind(asset, "not-daily", "a rule is daily, and the schedule is not")] : []),
  ];
}

function runsRules({ does }: Step): boolean {
  return RUNS.test(does);
}

export function parseWorkflow(text: string): Record<string, unknown> | undefined {
  try {
    const document = parseDocument(text);
    const data: unknown = document.errors.length === 0 && document.toJS();
    return isObject(data) ? data : undefined;
  } catch {
    // Too many aliases.
    return undefined;
  }
}

function stepsOf(workflow: Record<string, unknown> | undefined): Step[] {
  const jobs = records(isObject(workflow?.jobs) && Object.values(workflow.jobs));
  return jobs.flatMap((job) =>
    records(job.steps).map(({ run, uses, if: condition }) => ({
      does: typeof run === "string" ? run.replace(/^[ \t]*#.*/gm, "") : `uses ${String(uses)}`,
      isOff: isNever(job.if) || isNever(condition),
    })),
  );
}

function records(list: unknown): Record<string, unknown>[] {
  return Array.isArray(list) ? list.filter(isObject) : [];
}

function isNever(condition: unknown): boolean {
  const text = String(condition).replace(/\$\{\{|\}\}|\s/g, "");
  return !text.includes("||") && text.split("&&").some((part) => /^(?:false|0)$/i.test(part));
}

const DAYS = ["sun", "mon", "tue", "wed", "thu", "fri", "sat"];

/** The weekdays, from 0, on which a cron expression fires every week. */
function weekdaysOf(cron: string): number[] {
  const [, , day, month, weekday = ""] = cron.trim().toLowerCase().split(/\s+/);
  if (day !== "*" || month !== "*") return [];
  const number = (word: string): number => (DAYS.includes(word) ? DAYS.indexOf(word) : +word);
  return weekday.split(",").flatMap((part) => {
    const [range = "", step = "1"] = part.split("/");
    const [from = 0, to = from] = range === "*" ? [0, 6] : range.split("-").map(number);
    return [0, 1, 2, 3, 4, 5, 6, 7]
      .filter((each) => each >= from && each <= to && (each - from) % Number(step) === 0)
      .map((each) => each % 7);
  });
}
