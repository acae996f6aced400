import { join } from "node:path";
import { Command } from "commander";
import { InputError } from "../../domain/errors.js";
import { secretMasker } from "../../domain/secrets.js";
import { personOf } from "../../repo/head.js";
import { whileLocked } from "../../state/lock.js";
import { someText, workspaceOf } from "../options.js";
import { say } from "../terminal.js";

interface Options {
  receipt: string;
  by?: string;
  dryRun?: boolean;
}

export function attestCommand(): Command {
  return new Command("attest")
    .description("record that a person has checked an attested rule")
    .argument("<rule>", "its name or id")
    .requiredOption("--receipt <text>", "the proof: a URL, a ticket or a signed record", someText)
    .option("--by <name>", "who checked it (default: your git identity)", someText)
    .option("-y, --yes", "accepted for scripts; attest asks nothing")
    .option("--dry-run", "record nothing")
    .action(attestRule);
}

async function attestRule(name: string, options: Options, command: Command): Promise<void> {
  const { findRule } = await import("../../engine/select.js");
  const { attest, ATTESTATIONS } = await import("../../trust/attestations.js");
  const workspace = await workspaceOf(command);
  const { repo, now, stateFolder, env } = workspace;
  const { rule, runner } = await findRule(workspace, name);
  if (runner.kind !== "attestation") {
    throw new InputError(
      `"${rule.name}" is not an attested rule, so a person's word does not settle it.`,
      `Run it with: harness-gc run ${rule.id}`,
    );
  }
  const given = {
    receipt: secretMasker(env)(options.receipt),
    by: options.by ?? (await personOf(repo)),
    now,
  };
  if (options.dryRun) return say(`Would record that ${given.by} attests "${rule.name}".`);
  await whileLocked(join(stateFolder, "attestations"), () => attest(repo, rule, given));
  say(`Recorded that ${given.by} attests "${rule.name}". Commit ${ATTESTATIONS} to share it.`);
}
