// Stands in for the workflow's calls of `gh api`. test/integration/act.check.ts uses the real gh.
import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";

const list = { type: "string", multiple: true, default: [] };
const [text, flag] = [{ type: "string" }, { type: "boolean" }];
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { X: text, jq: text, f: list, F: list, paginate: flag, silent: flag },
});
const pair = (field) => field.split(/=(.*)/s, 2);
const fields = Object.fromEntries([
  ...values.f.map(pair),
  ...values.F.map(pair).map(([name, file]) => [name, readFileSync(file.slice(1), "utf8")]),
]);

const isRead = values.X === "GET";
const response = await fetch(positionals[1] + (isRead ? `?${new URLSearchParams(fields)}` : ""), {
  method: values.X,
  headers: { authorization: `token ${process.env.GH_TOKEN}` },
  body: isRead ? undefined : JSON.stringify(fields),
});
const reply = await response.json();
if (!response.ok) {
  console.error(`gh: ${reply.message} (HTTP ${response.status})`);
  process.exitCode = 1;
} else if (values.jq) {
  const pulls = reply.filter((pull) => !values.jq.includes("merged_at") || !pull.merged_at);
  for (const pull of pulls) console.log(String(pull[values.jq.split(".").at(-1)]));
}
