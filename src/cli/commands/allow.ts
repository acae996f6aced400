import { Command } from "commander";
import { isoDay } from "../../domain/dates.js";
import { InputError } from "../../domain/errors.js";
import { count } from "../../domain/text.js";
import type { Decision } from "../../commands/allow.js";
import { day, someText, workspaceOf } from "../options.js";
import { say } from "../terminal.js";

export function allowCommand(): Command {
  return new Command("allow")
    .description("accept findings: they stay listed and do not count")
    .argument("[fingerprints...]", "from a report; any unique prefix will do")
    .requiredOption("--reason <text>", "why it is acceptable", someText)
    .option("--until <date>", "the last day on which it holds", day)
    .option("--all", "accept all that is found today, but for secrets and critical findings")
    .option("--trust-commands", "run commands without approval to find them")
    .option("-y, --yes", "accepted for scripts; allow asks nothing")
    .option("--dry-run", "show what would be allowed")
    .action(allow);
}

async function allow(
  fingerprints: string[],
  options: Decision & { all?: boolean },
  command: Command,
): Promise<void> {
  if (Boolean(options.all) === fingerprints.length > 0) {
    throw new InputError(
      "allow takes either fingerprints or --all.",
      "A fingerprint ends each finding's line in `harness-gc run`.",
    );
  }
  const workspace = await workspaceOf(command);
  if (options.until !== undefined && options.until < isoDay(workspace.now)) {
    throw new InputError(
      `--until ${options.until} has already passed.`,
      "Give today or a later day.",
    );
  }
  const { allowAll, allowFindings } = await import("../../commands/allow.js");
  const { ALLOWANCES } = await import("../../trust/allowances.js");
  const { allowed, passedOver } = options.all
    ? await allowAll(workspace, options)
    : { allowed: await allowFindings(workspace, fingerprints, options), passedOver: [] };
  for (const { fingerprint, path, rule, message } of allowed)
    say(`- ${fingerprint} ${path ?? rule}: ${message}`);
  passedOver.forEach(say);
  const total = count(allowed.length, "finding");
  say(
    options.dryRun
      ? `Would allow ${total}.`
      : `Allowed ${total}.${allowed.length > 0 ? ` Commit ${ALLOWANCES} to share the decision.` : ""}`,
  );
}
