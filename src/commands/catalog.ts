import { BUILTINS } from "../checks/registry.js";
import { InputError } from "../domain/errors.js";
import type { CatalogRule } from "../domain/listing.js";
import { ruleId } from "../domain/rule.js";
import { nearest } from "../domain/suggest.js";
import { stockIds, stockRule } from "../runners/catalog.js";

/** The stock rules of these names, or all of them. */
export function catalogOf(names: readonly string[] = stockIds()): Promise<CatalogRule[]> {
  return Promise.all(names.map(catalogRule));
}

async function catalogRule(wanted: string): Promise<CatalogRule> {
  const id = ruleId(wanted.replace(/^builtin:/i, ""));
  if (!stockIds().includes(id)) {
    const near = nearest(id, stockIds());
    throw new InputError(
      `There is no stock rule "${wanted}".`,
      `${near ? `Did you mean ${near}? ` : ""}\`harness-gc rules --catalog\` lists them.`,
    );
  }
  const { rule, block, manual } = await stockRule(id);
  const { name, whatItChecks, frequency, enforcement, tool, autoFix } = rule;
  return {
    id,
    name,
    whatItChecks,
    frequency,
    enforcement,
    tool,
    autoFix,
    byDefault: BUILTINS.get(id)?.byDefault === true,
    block,
    manual,
  };
}
