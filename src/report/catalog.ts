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
  const anchor = (name: string): string =>
    name
      .toLowerCase()
      .replace(/[^a-z0-9 -]/g, "")
      .replaceAll(" ", "-");
  const rows = rules.map(
    ({ id, name, frequency, enforcement, byDefault }) =>
      `| [${name}](#${anchor(name)}) | \`${id}\` | ${frequency} | ${enforcement} | ${byDefault ? "yes" : ""} |`,
  );
  const commands = rules
    .filter(({ block }) => block.includes("**Tool**: `"))
    .map(({ id }) => `\`${id}\``);
  const blocks = [
    "# Built-in rules",
    "<!-- Generated from rules/ by `npm run docs`. Edit those files. -->",
    "Run one without declaring it with `harness-gc run ID`. Print its block for HARNESS.md with `harness-gc rules --catalog ID`.",
    commands.length > 0
      ? `These are ready-made commands, which have no \`builtin:\` form: ${commands.join(", ")}.`
      : "",
    [
      "| Rule | Id | Frequency | Enforcement | Runs with no HARNESS.md |",
      "| - | - | - | - | - |",
      ...rows,
    ].join("\n"),
    ...rules.flatMap(({ name, whatItChecks, manual }) => [
      `## ${name}`,
      `${whatItChecks.replace(/\.$/, "")}.`,
      manual,
    ]),
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}
