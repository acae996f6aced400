import { unique } from "../domain/collections.js";
import { InputError } from "../domain/errors.js";
import { isObject } from "../domain/json.js";
import type { BoundRule } from "../domain/rule.js";
import type { Repo } from "../repo/repo.js";
import { digest } from "../state/home.js";
import { whileLocked } from "../state/lock.js";
import { readStored, writeStored } from "../state/stored.js";
import { approvalsFile } from "./protected.js";
import { type NamedScript, mentionedScripts } from "./scripts.js";

/** All that a person agrees to in approving a rule. */
export interface Commands {
  rule: string;
  name: string;
  tool?: string;
  fix?: string;
  verify?: string;
  env: string[];
  scripts: NamedScript[];
  /** Of the commands, Env and the scripts' content. */
  hash: string;
  /** Also of the scripts that they only take as text, which older approvals cover. */
  widerHash: string;
}

/** Undefined for a rule that has no shell command. */
export function commandsOf({ rule, runner }: BoundRule, repo: Repo): Commands | undefined {
  const tool = runner.kind === "command" ? runner.command : undefined;
  const { fix, verify, env } = rule;
  if (tool === undefined && fix === undefined && verify === undefined) return undefined;
  const mentioned = [tool, fix, verify].flatMap((command) =>
    command ? mentionedScripts(command, repo) : [],
  );
  const scripts = mentioned.filter(({ isData }) => !isData);
  // Stored approvals have `Fix: agent` as a command.
  const fixText = fix ?? (rule.fixByAgent ? "agent" : null);
  const hashOf = (covered: NamedScript[]): string => {
    const contents = covered.map(
      ({ path, entry }) => `${path} ${entry ?? digest(repo.bytes(path) ?? "")}`,
    );
    return digest(
      JSON.stringify([tool ?? null, fixText, env, unique(contents), ...(verify ? [verify] : [])]),
    );
  };
  const hashes = { hash: hashOf(scripts), widerHash: hashOf(mentioned) };
  return { rule: rule.id, name: rule.name, tool, fix, verify, env, scripts, ...hashes };
}

/** The exact text that approval covers, a line for each part. */
export function describeCommands({ tool, fix, verify, env, scripts }: Commands): string {
  const parts = [
    ["Tool", tool],
    ["Fix", fix],
    ["Verify", verify],
    ["Env", env.join(", ")],
    [
      "Scripts",
      unique(scripts.map(({ path, entry }) => (entry ? `${path} (${entry})` : path))).join(", "),
    ],
  ];
  return parts.flatMap(([label, text]) => (text ? [`${label}: ${text}`] : [])).join("\n");
}

interface Approval {
  rule: string;
  hash: string;
  approvedAt: string;
}

export type ApprovalState = "approved" | "changed" | "never";

export function approvalOf(commands: Commands, stateFolder: string): ApprovalState {
  const ofRule = readApprovals(stateFolder).filter(({ rule }) => rule === commands.rule);
  if (ofRule.some(({ hash }) => hash === commands.hash || hash === commands.widerHash))
    return "approved";
  return ofRule.length > 0 ? "changed" : "never";
}

/** A rule keeps one approval, so that a command which was replaced cannot come back unasked. */
export function approve({ rule, hash }: Commands, stateFolder: string, now: Date): Promise<void> {
  const file = approvalsFile(stateFolder);
  return whileLocked(file, () => {
    const others = readApprovals(stateFolder).filter((approval) => approval.rule !== rule);
    writeStored(file, {
      version: 1,
      approvals: [...others, { rule, hash, approvedAt: now.toISOString() }],
    });
  });
}

function readApprovals(stateFolder: string): Approval[] {
  try {
    const { approvals } = readStored(approvalsFile(stateFolder), 1) ?? {};
    return Array.isArray(approvals) ? (approvals.filter(isObject) as unknown as Approval[]) : [];
  } catch (error) {
    // A damaged file approves nothing, and the next approval replaces it.
    if (error instanceof InputError && error.message.includes("JSON")) return [];
    throw error;
  }
}
