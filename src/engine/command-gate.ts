import { type Outcome, unknown } from "../domain/outcome.js";
import type { BoundRule, Rule } from "../domain/rule.js";
import type { Repo } from "../repo/repo.js";
import { runCommand } from "../runners/command.js";
import {
  approvalOf,
  approve,
  type Commands,
  commandsOf,
  describeCommands,
} from "../trust/approvals.js";
import { type Boundary, boundaryOf } from "../trust/boundary.js";
import { type GuardOptions, watchProtected } from "../trust/guard.js";
import type { Workspace } from "./workspace.js";

export interface CommandOptions {
  /** Run commands that nobody has approved on this machine. For CI. */
  trustCommands?: boolean;
  /** Asks a person. A yes is recorded as their approval. */
  askApproval?: (commands: Commands) => Promise<boolean>;
  /** False where a person may be editing meanwhile: a changed protected file is then reported, not put back. */
  restore?: boolean;
}

/** Runs the shell commands of one run's rules: only when approved, and inside the boundary. */
export class CommandGate {
  readonly #workspace: Workspace;
  readonly #options: CommandOptions;
  readonly boundary: Boundary;
  #isShared = false;

  private constructor(workspace: Workspace, options: CommandOptions, boundary: Boundary) {
    this.#workspace = workspace;
    this.#options = options;
    this.boundary = boundary;
  }

  static async open(workspace: Workspace, options: CommandOptions): Promise<CommandGate> {
    const { repo, rules, harness } = workspace;
    return new CommandGate(workspace, options, await boundaryOf(repo, rules, harness?.path));
  }

  /** The outcome of a rule whose commands may not run, if they may not. */
  async refusal(bound: BoundRule): Promise<Outcome | undefined> {
    const { repo, stateFolder, now } = this.#workspace;
    const commands = commandsOf(bound, repo);
    if (!commands || this.#options.trustCommands) return undefined;
    const state = approvalOf(commands, stateFolder);
    if (state === "approved") return undefined;
    if (await this.#options.askApproval?.(commands)) {
      await approve(commands, stateFolder, now);
      return undefined;
    }
    const why =
      state === "changed" ? "This has changed since it was approved" : "This has not been approved";
    const remedy = `Read it, then run: harness-gc approve ${bound.rule.id} (in CI, pass --trust-commands)`;
    return unknown("needs-approval", `${why}:\n${describeCommands(commands)}`, remedy);
  }

  run(command: string, rule: Rule, copy?: Repo): Promise<Outcome> {
    return runCommand(command, {
      ...this.guardOptions(),
      signal: this.#workspace.signal,
      rule,
      copy,
    });
  }

  guardOptions(): GuardOptions {
    const { repo, stateFolder, env } = this.#workspace;
    const restore = (this.#options.restore ?? true) && !this.#isShared;
    return { repo, stateFolder, env, restore, boundary: this.boundary };
  }

  /**
   * Runs commands that overlap under one watch, since a change then has no one author.
   * Says what changed and was put back, if anything was.
   */
  async together(runAll: () => Promise<unknown>): Promise<string | undefined> {
    const options = this.guardOptions();
    const endWatch = watchProtected(options);
    this.#isShared = true;
    await runAll();
    this.#isShared = false;
    return options.restore ? endWatch() : undefined;
  }
}
