import { unique } from "../../domain/collections.js";
import type { Rule } from "../../domain/rule.js";
import type { Copy } from "../../fixes/copy.js";
import { FixStopped } from "../../fixes/file-change.js";
import { commandEnvironment } from "../../runners/environment.js";
import type { RunContext } from "../evaluate.js";
import { runInsideBoundary } from "./copy-command.js";
import { DEFAULT_TIMEOUT_MS, type FixOptions } from "./options.js";

/** Runs the commands that must pass after a fix: the rule's Verify, and that of `--verify`. */
export class Verifier {
  readonly #runContext: RunContext;
  readonly #options: FixOptions;
  /** For the tree as it is now: how each command that has been run failed, or undefined if it passed. */
  #known = new Map<string, string | undefined>();

  constructor(runContext: RunContext, options: FixOptions) {
    this.#runContext = runContext;
    this.#options = options;
  }

  commandsFor(rule: Rule): string[] {
    return unique([rule.verify, this.#options.verify].flatMap((command) => command ?? []));
  }

  /** A command that fails already could prove nothing, and must blame no fix. `inCopy` gives an unchanged copy. */
  async assertGreen(
    rule: Rule,
    inCopy: <T>(use: (copy: Copy) => Promise<T>) => Promise<T>,
  ): Promise<void> {
    for (const command of this.commandsFor(rule)) {
      if (!this.#known.has(command)) {
        this.#options.onProgress?.(`${rule.name}: running \`${command}\` before any fix`);
        this.#known.set(command, await inCopy((copy) => this.#failure(command, rule, copy)));
      }
      const failure = this.#known.get(command);
      if (failure)
        throw new FixStopped(
          "declined",
          `The build is red before any fix, so none was tried. ${failure}`,
        );
    }
  }

  async assertStillGreen(rule: Rule, copy: Copy): Promise<void> {
    for (const command of this.commandsFor(rule)) {
      const failure = await this.#failure(command, rule, copy);
      if (failure)
        throw new FixStopped(
          "rolled-back",
          `Verify passed before the fix, and fails with it. ${failure}`,
        );
    }
  }

  /** The tree has changed, by a fix that passed the commands of these rules. */
  advance(rules: readonly Rule[]): void {
    this.#known = new Map(
      rules.flatMap((rule) => this.commandsFor(rule)).map((command) => [command, undefined]),
    );
  }

  async #failure(command: string, rule: Rule, copy: Copy): Promise<string | undefined> {
    const { env, signal } = this.#runContext.workspace;
    const guard = (await this.#runContext.commands()).guardOptions();
    const timeoutMs = this.#options.timeoutMs ?? Math.max(rule.timeoutMs ?? 0, DEFAULT_TIMEOUT_MS);
    const options = { env: commandEnvironment(rule, env), timeoutMs, signal };
    const { failure, lastWords } = await runInsideBoundary(command, copy.view(), guard, options);
    return failure && `\`${command}\` ${failure}.\n${lastWords}`.trim();
  }
}
