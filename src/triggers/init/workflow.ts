import { DEFAULT_SETTINGS } from "../../agent/settings.js";
import {
  isWorkflowPath,
  needsDailyRun,
  STAMP,
  versionsBehind,
  WORKFLOW,
} from "../../checks/harness-assets/assets.js";
import type { Rule } from "../../domain/rule.js";
import { listSome } from "../../domain/text.js";
import type { Workspace } from "../../engine/workspace.js";
import { readRemote } from "../../repo/head.js";
import type { Repo } from "../../repo/repo.js";
import { stalenessRule } from "../snapshot/snapshot.js";
import { type InitOptions, type Piece, piece } from "./plan.js";
import { elsewhereAdvice, enterpriseAdvice, serverAt, serverOf, serverSteps } from "./server.js";
import { installSteps, setupSteps } from "./setup.js";
import type { Source } from "./source.js";
import { fill, isUnedited, saysTheSame, sealed } from "./template.js";

/** How the repository gets the program. With neither part, nobody knows. */
export interface Supply {
  /** The project's own dependency on harness-gc. */
  dependency?: string;
  source?: Source;
}

interface Choices {
  agent: boolean;
  /** True proposes fixes and snapshots, false nothing, and undefined only snapshots. */
  pullRequests?: boolean;
  /** The value of HARNESS_GC_SOURCE, as YAML. */
  source: string;
}

const SETUP = /(?<=^ *# setup: .* from here\n)[^]*?(?=^ *# setup: to here$)/m;
const SOURCE = /(?<=^ {1,8}HARNESS_GC_SOURCE: ).*/m;
const QUESTION = `Run the rules every week on GitHub Actions (${WORKFLOW.path})?`;

export async function workflowPiece(
  { repo, harness, rules }: Workspace,
  supply: Supply,
  options: InitOptions,
): Promise<Piece> {
  const existing = repo.text(WORKFLOW.path);
  const kept = await whyKept(repo, existing);
  if (kept) return piece(QUESTION, { kept: [kept] });

  const choices = choicesOf(existing ?? "", supply, options);
  const { agent, pullRequests, source } = choices;
  const isDependency = supply.dependency !== undefined;
  const remote = await readRemote(repo);
  const { enterprise } = options;
  const chosen = enterprise ? "enterprise" : "github";
  const server =
    enterprise === undefined ? (serverOf(ourPart(existing ?? "")) ?? serverAt(remote)) : chosen;
  const fixes = pullRequests === true;
  // The rules that init declares include Snapshot staleness.
  const wantsSnapshots = !harness?.hasRuleSection || stalenessRule(rules)?.rule.enabled === true;
  const snapshot = wantsSnapshots && pullRequests !== false;
  const fresh = fill(WORKFLOW.template, {
    ...serverSteps(server),
    daily: needsDailyRun(harness?.rules ?? []),
    source: !isDependency && `HARNESS_GC_SOURCE: ${source}`,
    install: installSteps(repo, isDependency),
    setup: setupSteps(repo, isDependency),
    agent,
    tokens: `MAX_RUN_TOKENS: ${DEFAULT_SETTINGS.perRun.tokens}`,
    fixes,
    snapshot,
    declined: pullRequests === false,
    proposes: fixes || snapshot,
    propose: fill("steps/propose.txt", { fixes, snapshot }),
  });
  const filled = withTheirSetup(fresh, existing ?? "");
  const text = sealed(filled, ourPart(filled));
  const idle = idleAgentFixes(harness?.rules ?? [], choices);
  if (saysTheSame(existing, text)) return piece(QUESTION, { kept: idle });

  const isElsewhere = !existing && server === "other";
  return piece(QUESTION, {
    byDefault: !isElsewhere || options.workflow === true,
    files: new Map([[WORKFLOW.path, text]]),
    kept: isElsewhere ? [elsewhereAdvice(remote)] : [],
    advice: [
      ...adviceOn(choices, supply),
      ...idle,
      ...(fixes || snapshot ? [PULL_REQUEST_ADVICE] : []),
      ...(server === "enterprise" ? [enterpriseAdvice(remote)] : []),
    ],
  });
}

/** What the options leave open stays as the existing workflow has it. */
function choicesOf(existing: string, supply: Supply, options: InitOptions): Choices {
  const { agent = ourPart(existing).includes("--agent") } = options;
  const unasked = /^# No pull requests:/m.test(existing) ? false : undefined;
  const { pullRequests = ourPart(existing).includes("harness-gc apply") || unasked } = options;
  const theirs = options.source === undefined ? SOURCE.exec(existing)?.[0] : undefined;
  const improves = theirs === UNSET && supply.source?.obstacle !== "local";
  const source = theirs === undefined || improves ? sourceOf(supply) : theirs;
  return { agent, pullRequests, source };
}

function sourceOf({ source }: Supply): string {
  return source ? JSON.stringify(source.spec) : UNSET;
}

function adviceOn({ agent, source }: Choices, supply: Supply): string[] {
  const isSupplied = supply.dependency !== undefined || source === sourceOf(supply);
  return [...(isSupplied ? supplyAdvice(supply) : []), ...(agent ? [AGENT_ADVICE] : [])];
}

/** `Fix: agent` does nothing in a workflow that lacks a model or pull requests. */
function idleAgentFixes(rules: readonly Rule[], { agent, pullRequests }: Choices): string[] {
  const names = rules
    .filter(({ enabled, autoFix, fixByAgent }) => enabled && autoFix && fixByAgent)
    .map(({ name }) => name);
  if (names.length === 0 || (agent && pullRequests)) return [];
  return [
    `The workflow opens no pull request for \`Fix: agent\` (${listSome(names)}) until you run \`harness-gc init --agent --pull-requests\`.`,
  ];
}

/** A formatter may have indented their steps differently from the template's. */
function withTheirSetup(fresh: string, existing: string): string {
  const theirs = SETUP.exec(existing)?.[0];
  if (theirs === undefined) return fresh;
  const [from, to = ""] = [existing, fresh].map(
    (text) => /^ *(?=- name: Run the rules$)/m.exec(text)?.[0],
  );
  return fresh.replace(SETUP, () => theirs.replace(new RegExp(`^${from ?? to}(?=.)`, "gm"), to));
}

function ourPart(text: string): string {
  return text.replace(SETUP, "").replace(SOURCE, "");
}

async function whyKept(repo: Repo, existing: string | undefined): Promise<string | undefined> {
  const { path } = WORKFLOW;
  if (existing === undefined) {
    const renamed = (await repo.files()).find(
      (other) => isWorkflowPath(other) && STAMP.test(repo.text(other) ?? ""),
    );
    return renamed && `${renamed} already runs the rules. To have init update it, name it ${path}.`;
  }
  const lag = versionsBehind(WORKFLOW, existing);
  if (lag !== undefined && lag < 0) return `${path} is from a newer harness-gc, so it was kept.`;
  if (isUnedited(ourPart(existing))) return undefined;
  return lag === undefined
    ? `${path} was not written by harness-gc, so it was kept. To switch, rename or delete it and run init again, then declare any check of its own as a rule in HARNESS.md.`
    : `${path} has edits outside its setup block, so it was kept. To switch to a new one, move it out of that folder, run init again and copy your edits over.`;
}

const UNSET = "${{ vars.HARNESS_GC_SOURCE }}";
const NAME_ONE = "run `harness-gc init --source URL` with a git URL or a tarball that CI can reach";

function supplyAdvice({ dependency, source }: Supply): string[] {
  if (dependency !== undefined) {
    return /^(?:git\+file:|(?:file:|link:)?(?:\/|\.\.\/))/.test(dependency)
      ? [
          `CI cannot install harness-gc yet: package.json takes it from a path on this machine. Change that, or ${NAME_ONE}.`,
        ]
      : [];
  }
  if (!source) {
    return [
      `CI cannot install harness-gc yet: this copy does not record where it came from. Set the repository variable HARNESS_GC_SOURCE, or ${NAME_ONE}.`,
    ];
  }
  if (source.obstacle === "local") {
    return [
      `CI cannot install harness-gc yet: ${source.spec} is only on this machine. Set HARNESS_GC_SOURCE in ${WORKFLOW.path}, or ${NAME_ONE}.`,
    ];
  }
  const secret = ` No credentials were written. If it needs any, keep an HTTPS URL that has them in a secret, and set HARNESS_GC_SOURCE in ${WORKFLOW.path} to \${{ secrets.HARNESS_GC_SOURCE }}.`;
  const from = source.spec === "." ? "this repository" : source.spec;
  return [`CI installs harness-gc from ${from}.${source.obstacle ? secret : ""}`];
}

const { perRun, perRule, model } = DEFAULT_SETTINGS;
const AGENT_ADVICE =
  `The workflow uses a model (${model}), with a cap of ${perRun.tokens.toLocaleString("en")} tokens a run and ${perRule.tokens.toLocaleString("en")} a rule. ` +
  `Add the repository secret ANTHROPIC_API_KEY.`;
const PULL_REQUEST_ADVICE =
  'The workflow pushes harness-gc/ branches for its pull requests, unless you run `harness-gc init --no-pull-requests`. Turn on "Allow GitHub Actions to create and approve pull requests" in the repository\'s Actions settings.';
