// Stands in for the workflow's calls of `gh api`, and the first template's of `gh pr`.
// test/integration/act.check.ts uses the real gh.
import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";

const list = { type: "string", multiple: true, default: [] };
const [text, flag] = [{ type: "string" }, { type: "boolean" }];
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    ...{ X: text, jq: text, f: list, F: list, paginate: flag, silent: flag },
    ...{ head: text, base: text, state: text, json: text, title: text, body: text },
  },
});

function apiRequest() {
  const pair = (field) => field.split(/=(.*)/s, 2);
  const fields = Object.fromEntries([
    ...values.f.map(pair),
    ...values.F.map(pair).map(([name, file]) => [name, readFileSync(file.slice(1), "utf8")]),
  ]);
  return { method: values.X, url: positionals[1], fields };
}

function prRequest() {
  const { GITHUB_API_URL: api, GITHUB_REPOSITORY: repository } = process.env;
  const { head, base, state, title, body } = values;
  const url = `${api}/repos/${repository}/pulls`;
  return positionals[1] === "list"
    ? { method: "GET", url, fields: { head: `${repository.split("/")[0]}:${head}`, state } }
    : { method: "POST", url, fields: { head, base, title, body } };
}

const { method, url, fields } = positionals[0] === "pr" ? prRequest() : apiRequest();
const isRead = method === "GET";
const response = await fetch(url + (isRead ? `?${new URLSearchParams(fields)}` : ""), {
  method,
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
