// Usage: npm run bench -- [CASE…] [--repos FOLDER] [--labels FILE] [--corrections FILE] [--released FILE]
// A case is a file in cases/ whose default export yields rows:
// { name, value, atMost | atLeast, detail }, or { name, skipped } with the reason.
import { readdirSync } from "node:fs";
import { cpus } from "node:os";
import { resolve } from "node:path";
import { parseArgs } from "node:util";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    repos: { type: "string" },
    released: { type: "string" },
    labels: { type: "string" },
    corrections: { type: "string" },
  },
});
const files = Object.fromEntries(
  Object.entries(values).map(([name, path]) => [name, resolve(process.env.INIT_CWD ?? ".", path)]),
);
const all = readdirSync(new URL("cases", import.meta.url)).map((file) => file.replace(".mjs", ""));

function describe({ name, value, atMost, atLeast, detail, skipped }) {
  if (skipped) return `skip  ${name}: ${skipped}`;
  const missed = value > atMost || value < atLeast;
  if (missed) process.exitCode = 1;
  const target = [
    atMost && `at most ${+atMost.toFixed(2)}`,
    atLeast && `at least ${atLeast}`,
    detail,
  ];
  const verdict = missed ? "MISS" : (atMost ?? atLeast) ? "ok  " : "    ";
  return `${verdict}  ${name}: ${+value.toFixed(2)} (${target.filter(Boolean).join("; ")})`;
}

console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}`);
for (const name of positionals.length > 0 ? positionals : all) {
  if (!all.includes(name)) throw new Error(`No case "${name}". There are: ${all.join(", ")}.`);
  const { default: measure } = await import(`./cases/${name}.mjs`);
  for await (const row of measure(files)) console.log(describe(row));
}
