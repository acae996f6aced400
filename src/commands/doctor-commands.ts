import { BUILTINS } from "../checks/registry.js";
import type { Diagnosis } from "../domain/listing.js";
import type { BoundRule, Rule } from "../domain/rule.js";
import { commandEnvironment } from "../runners/environment.js";
import { whyExitCodeIsBlind } from "../runners/exit-code.js";
import { isOnPath, missingPrograms, unsetVariables } from "../runners/inspect.js";
import { printsReport } from "../runners/prints-report.js";
import { endingOf, outputIdiom } from "../runners/shape.js";
import { secondCommand, syntaxError } from "../runners/tool.js";
import { approvalOf, commandsOf, describeCommands } from "../trust/approvals.js";
import type { Workspace } from "../engine/workspace.js";

/** What would keep a rule's commands from running or from failing. None of them is run. */
export function* diagnoseCommands(bound: BoundRule, workspace: Workspace): Generator<Diagnosis> {
  const { rule } = bound;
  const commands = commandsOf(bound, workspace.repo);
  if (!commands) return;
  if (commands.tool) {
    const found = [...diagnoseCommand("Tool", commands.tool, rule, workspace)];
    yield* found.map((diagnosis) => preferringBuiltin(diagnosis, rule));
    yield* diagnoseSecondCommand(commands.tool, rule);
  }
  if (commands.fix) yield* diagnoseCommand("Fix", commands.fix, rule, workspace);
  if (commands.tool && !rule.autoFix && rule.findingsWhen !== "output")
    yield* diagnoseReading(commands.tool, rule, workspace);
  const approval = approvalOf(commands, workspace.stateFolder);
  if (approval === "approved") return;
  yield {
    level: commands.tool ? "cannot-run" : "advice",
    message: `${approval === "changed" ? "This has changed since it was approved" : "This is not approved on this machine"}:\n${describeCommands(commands)}`,
    remedy: `Read it, then run: harness-gc approve ${rule.id}`,
  };
}

/** A broken command is best replaced, where a built-in check has its rule's name. */
function preferringBuiltin(diagnosis: Diagnosis, { id }: Rule): Diagnosis {
  if (diagnosis.level === "advice" || !BUILTINS.has(id)) return diagnosis;
  const remedy = `${diagnosis.remedy} Or use the built-in check of this name.`;
  return { ...diagnosis, remedy, write: `- **Tool**: builtin:${id}` };
}

function* diagnoseSecondCommand(first: string, rule: Rule): Generator<Diagnosis> {
  const second = secondCommand(rule);
  if (!second) return;
  yield {
    level: "advice",
    message: `Only the first code span of its Tool is run, and not: ${second}`,
    remedy: "Join the two, or give each a rule.",
    write: fieldLine("Tool", `${first} && ${second}`),
  };
}

function fieldLine(field: string, command: string): string | undefined {
  return /[\n`]/.test(command) ? undefined : `- **${field}**: \`${command}\``;
}

function* diagnoseCommand(
  field: string,
  command: string,
  rule: Rule,
  { repo, env: ours }: Workspace,
): Generator<Diagnosis> {
  const env = commandEnvironment(rule, ours);
  const error = syntaxError(command);
  if (error) {
    yield {
      level: "cannot-run",
      message: `Bash cannot parse its ${field}: ${error}`,
      remedy: "Fix the command.",
    };
    return;
  }
  const retyped = command
    .replace(/[“”]/g, '"')
    .replace(/[‘’]/g, "'")
    .replaceAll("\u00a0", " ")
    .replace(/^\$ /gm, "");
  if (retyped !== command) {
    yield {
      level: "advice",
      message: `Its ${field} has curly quotes, a no-break space or a "$ " prompt, which the shell takes for letters.`,
      remedy: "Retype it plainly.",
      write: fieldLine(field, retyped),
    };
  }
  for (const program of missingPrograms(command, repo, env)) {
    const isLocal =
      command.startsWith(`${program} `) && repo.kindOf(`node_modules/.bin/${program}`);
    yield {
      level: "cannot-run",
      message: `Its ${field} needs ${program}, which is not ${program.includes("/") ? "in the repository" : "on PATH"}.`,
      remedy: isLocal
        ? "It is installed in node_modules, so start it with npx."
        : `Install or restore ${program}, or correct ${field}.`,
      write: isLocal ? fieldLine(field, `npx ${command}`) : undefined,
    };
  }
  for (const name of unsetVariables(command, env)) {
    const isWithheld =
      commandEnvironment({ ...rule, env: [] }, { [name]: "" })[name] === undefined &&
      !rule.env.includes(name);
    yield {
      level: "cannot-fail",
      message: `Its ${field} reads $${name}, ${isWithheld ? "a credential that commands are not given" : "which is unset"}, so it does not check what it seems to.`,
      remedy: isWithheld ? "Name it in Env." : `Set $${name} in the command or in Env.`,
      write: `- **Env**: ${[...rule.env.filter((entry) => entry !== name), isWithheld ? name : `${name}=value`].join(", ")}`,
    };
  }
}

function* diagnoseReading(command: string, rule: Rule, { repo }: Workspace): Generator<Diagnosis> {
  if (printsReport(command, repo)) return;
  const write = "- **Findings when**: output";
  const idiom = rule.findingsWhen ? undefined : outputIdiom(endingOf(command));
  if (idiom) {
    yield {
      level: "advice",
      message: `From "${idiom}" it is inferred that each line of output is a finding.`,
      remedy: "Say so.",
      write,
    };
    return;
  }
  const cause = whyExitCodeIsBlind(command);
  if (cause)
    yield {
      level: "cannot-fail",
      // What a program prints cannot be known without running it.
      message: `${cause} Only a report, such as SARIF or harness-gc's JSON, would give findings.`,
      remedy: "If it prints none, make it exit 1 on a finding, or count its output instead.",
      write,
    };
}

/** A Tool that reached no shell. It may hold a command that lacks backticks, or that does not come first. */
export function diagnoseProse(rule: Rule, { repo, env }: Workspace): Diagnosis {
  const [, span] = /`([^`]+)`/.exec(rule.tool) ?? [];
  const candidate = span ?? rule.tool.replace(/ (?:\(|[–—] ).*|(?<=[a-z])\.$/, "");
  const [first = ""] = candidate.split(" ");
  const mayBeCommand =
    !rule.toolCode && isOnPath(first || "/none", env, repo.root) && !syntaxError(candidate);
  return {
    level: "cannot-run",
    message:
      rule.tool === ""
        ? "It has no Tool."
        : `Its Tool is prose, and never reaches a shell: ${rule.tool}`,
    remedy: mayBeCommand
      ? "If that is a command, start the Tool with it, in backticks. If not, set Enforcement to agent."
      : "Write a command in backticks, as in - **Tool**: `make check`, or let a model judge it.",
    write: mayBeCommand ? fieldLine("Tool", candidate) : "- **Enforcement**: agent",
  };
}
