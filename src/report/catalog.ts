import type { CatalogRule } from "../domain/listing.js";

export function catalogText(rules: readonly CatalogRule[]): string {
  const entries = rules.map(
    ({ id, frequency, enforcement, whatItChecks }) =>
      `${id} (${frequency}, ${enforcement})\n  ${whatItChecks}\n`,
  );
  return `${entries.join("")}\nRun one with \`harness-gc run ID\`. Print its block for HARNESS.md with \`harness-gc rules --catalog ID\`.\n`;
}

/** The manual's page on the stock rules. */
export function catalogMarkdown(rules: readonly CatalogRule[]): string {
  const listing = (lead: string, isListed: (rule: CatalogRule) => boolean): string => {
    const links = rules.filter(isListed).map(({ id, name }) => `[${id}](#${anchor(name)})`);
    return links.length > 0 ? `${lead}: ${links.join(", ")}.` : "";
  };
  const blocks = [
    "# Built-in rules",
    "<!-- Generated from rules/ by `npm run docs`. Edit those files. -->",
    'Run a rule without declaring it with `harness-gc run ID`. Print its block for HARNESS.md with `harness-gc rules --catalog ID`. In a rule marked "agent", the built-in check proves what it can, and [a model](agent.md) can judge the rest.',
    listing("These run, if they apply, where there is no HARNESS.md", ({ byDefault }) => byDefault),
    listing(
      "These are ready-made commands, which need approval and have no `builtin:` form",
      ({ block }) => block.includes("**Tool**: `"),
    ),
    ...rules.flatMap((rule) => [`## ${rule.name}`, purpose(rule), rule.manual]),
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}

function purpose({ id, frequency, enforcement, whatItChecks }: CatalogRule): string {
  const settings = enforcement === "deterministic" ? frequency : `${frequency}, ${enforcement}`;
  const question = whatItChecks.replace(/^Whether/, "whether").replace(/\.$/, "");
  return `\`${id}\` (${settings}) checks ${question}.`;
}

function anchor(name: string): string {
  return name
    .toLowerCase()
    .replace(/[^a-z0-9 -]/g, "")
    .replaceAll(" ", "-");
}
