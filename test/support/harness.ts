export type Fields = Record<string, string | undefined>;

/** A HARNESS.md with these rules, by name. Fields that are left out take ordinary values. */
export function harnessText(rules: Record<string, Fields>, before = "") {
  const blocks = Object.entries(rules).map(([name, fields]) => {
    const all: Fields = {
      "What it checks": `Whether the repository still passes the ${name} check`,
      Frequency: "weekly",
      Enforcement: "deterministic",
      "Auto-fix": "false",
      ...fields,
    };
    const lines = Object.entries(all).flatMap(([field, value]) =>
      value === undefined ? [] : [`- **${field}**: ${value}\n`],
    );
    return `### ${name}\n\n${lines.join("")}`;
  });
  return `# Harness\n\n${before}## Garbage Collection\n\n${blocks.join("\n")}`;
}
