// Stands in for `gh pr list`, `create` and `edit`. The first argument is the file of pull requests.
import { readFileSync, writeFileSync } from "node:fs";

const [file, , verb, ...args] = process.argv.slice(2);
const option = (name) => (args.includes(name) ? args[args.indexOf(name) + 1] : undefined);
const pulls = JSON.parse(readFileSync(file, "utf8"));

if (verb === "list") {
  const state = option("--state").toUpperCase();
  const field = option("--jq").split(".").at(-1);
  const found = pulls.filter((pull) => pull.head === option("--head") && pull.state === state);
  for (const pull of found) console.log(String(pull[field]));
} else {
  const body = option("--body") ?? readFileSync(option("--body-file"), "utf8");
  const text = { title: option("--title"), body };
  if (verb === "edit") Object.assign(pulls[args[0] - 1], text);
  else pulls.push({ number: pulls.length + 1, state: "OPEN", head: option("--head"), ...text });
  writeFileSync(file, JSON.stringify(pulls));
}
