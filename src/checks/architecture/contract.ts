import { InputError } from "../../domain/errors.js";
import { suggest } from "../../domain/suggest.js";
import type { Repo } from "../../repo/repo.js";
import {
  type ContractData,
  contractExample,
  type ContractRule,
  contractSchema,
} from "./contract-schema.js";
import { EditedFile } from "./edited-file.js";
import { CONTRACT_FILE } from "./files.js";

export interface Contract extends ContractData {
  file: EditedFile;
}

/** In `requires`, any component. */
export const ANY_COMPONENT = "*";

export function readContract(repo: Repo): Contract | undefined {
  const text = repo.text(CONTRACT_FILE);
  return text === undefined ? undefined : parseContract(text);
}

export const NO_CONTRACT = {
  problem: `There is no ${CONTRACT_FILE}.`,
  remedy: "Run `harness-gc architecture init` to draft one from today's code.",
};

export function requireContract(repo: Repo): Contract {
  const contract = readContract(repo);
  if (!contract) throw new InputError(NO_CONTRACT.problem, NO_CONTRACT.remedy);
  return contract;
}

export function parseContract(text: string, name = CONTRACT_FILE): Contract {
  const file = new EditedFile(name, text);
  const contract = { ...file.read(contractSchema, contractExample), file };
  const { components, rules } = contract;
  if (components.length + rules.length === 0) {
    throw file.error(
      [],
      "has no components and no rules, so it checks nothing",
      contractExample(["components"]),
    );
  }
  refuseRepeatedIds(contract, "components");
  refuseRepeatedIds(contract, "rules");
  const ids = components.map(({ id }) => id);
  components.forEach(({ requires }, index) => {
    const at = requires.findIndex((id) => id !== ANY_COMPONENT && !ids.includes(id));
    const stranger = requires[at];
    if (stranger === undefined) return;
    throw file.error(
      ["components", index, "requires", at],
      `names "${stranger}", which is no component`,
      `${suggest(stranger, ids)} Or add it to components: { "id": "${stranger}", "paths": ["src/${stranger}/**"] }.`,
    );
  });
  return contract;
}

function refuseRepeatedIds(contract: Contract, list: "components" | "rules"): void {
  const ids = contract[list].map(({ id }) => id);
  const at = ids.findIndex((id, index) => id !== undefined && ids.indexOf(id) < index);
  if (at === -1) return;
  throw contract.file.error([list, at, "id"], `repeats "${ids[at]}"`, "Give each its own id.");
}

/** What a rule is called in findings and in the baseline. */
export function ruleName(rule: ContractRule): string {
  return rule.id ?? rule.kind;
}
