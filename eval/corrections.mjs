import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { checkOut, cloneOf, correctedLines, dayOf } from "./checkout.mjs";
import { scoreCheckout, summary } from "./correction-scores.mjs";
import { harnessGc, refuse, scratch } from "./program.mjs";

const RULE = "documentation-freshness";
const FIELDS = ["repo", "parent", "fixCommit", "path", "line"];

function readJson(file) {
  try {
    return JSON.parse(readFileSync(file, "utf8"));
  } catch (error) {
    return refuse(`${file}: ${error.message}`);
  }
}

/** The corrections that git cannot prove, by the checkout that they are in. Its id says nothing of them. */
function loadCheckouts({
  cases = new URL("corrections.json", import.meta.url),
  clones,
  only = "",
}) {
  const entries = readJson(cases);
  if (!Array.isArray(entries) || !entries.every((entry) => FIELDS.every((key) => entry?.[key]))) {
    refuse(`${cases} must be a list, and each entry needs ${FIELDS.join(", ")}.`);
  }
  const checkouts = new Map();
  for (const entry of entries.filter(({ repo, provable }) => !provable && repo.includes(only))) {
    const { repo, parent, fixCommit, path } = entry;
    const clone =
      cloneOf(clones, repo) ??
      refuse(`${clones} has no clone of ${repo}. Name its folder ${repo.replace("/", "+")}.`);
    const id = `repo-${createHash("sha256").update(`${repo} ${parent}`).digest("hex").slice(0, 6)}`;
    if (!checkouts.has(id)) checkouts.set(id, { id, repo, clone, parent, corrections: [] });
    checkouts.get(id).corrections.push({ fixCommit, path, lines: correctedLines(clone, entry) });
  }
  if (checkouts.size === 0) refuse(`No correction in ${cases} matches.`);
  return [...checkouts.values()].sort((a, b) => a.id.localeCompare(b.id));
}

function run(folder, args) {
  const output = harnessGc(folder, [...args, "--format", "json", "--now", dayOf(folder)]);
  return output ? JSON.parse(output) : undefined;
}

function prepare({ repo, clone, parent }, folder) {
  checkOut(clone, parent, folder);
  return run(folder, ["brief", RULE]) ?? refuse(`No brief could be made for ${repo} at ${parent}.`);
}

function writeBriefs(checkouts, out) {
  for (const part of ["briefs", "answers"]) mkdirSync(join(out, part), { recursive: true });
  for (const checkout of checkouts) {
    const brief = prepare(checkout, join(out, "repos", checkout.id));
    writeFileSync(join(out, "briefs", `${checkout.id}.md`), brief.briefing);
    writeFileSync(join(out, "briefs", `${checkout.id}.json`), JSON.stringify(brief));
  }
  console.log(`Wrote ${checkouts.length} checkouts to ${out}.
Have a fresh conversation answer briefs/ID.md from repos/ID alone, and save its JSON as answers/ID.json.`);
}

function submitted({ id }, answers) {
  const [answer, brief] = [
    resolve(answers, `${id}.json`),
    resolve(answers, `../briefs/${id}.json`),
  ];
  if (!existsSync(brief))
    refuse(`There is no ${brief}. Give the answers folder that --write made for these cases.`);
  const report = existsSync(answer)
    ? run(resolve(answers, "../repos", id), ["submit", RULE, answer])
    : undefined;
  return [readJson(brief), report?.results[0]];
}

function asked(checkout, { live, model }) {
  const folder = join(scratch, checkout.id);
  const brief = prepare(checkout, folder);
  const report = live
    ? run(folder, ["run", RULE, "--agent", ...(model ? ["--model", model] : [])])
    : undefined;
  rmSync(folder, { recursive: true });
  return [brief, report?.results[0]];
}

/** Runs the evaluation on real corrections. */
export function evaluateCorrections(options) {
  const { write, answers, live, labels, model = null, json } = options;
  const checkouts = loadCheckouts(options);
  if (write) return writeBriefs(checkouts, write);
  const given = labels ? readJson(labels) : {};
  const odd = Object.values(given).find((label) => !["right", "noise", "wrong"].includes(label));
  if (odd !== undefined)
    refuse(`${labels}: A label is right, noise or wrong, and one is ${JSON.stringify(odd)}.`);
  const scores = checkouts.map((checkout) =>
    scoreCheckout(
      checkout,
      ...(answers ? submitted(checkout, answers) : asked(checkout, options)),
      given,
    ),
  );
  const totals = summary(scores);
  const via = live ? "api" : answers ? "submit" : null;
  if (json) return console.log(JSON.stringify({ model, via, totals, scores }, null, 2));

  for (const { key, path, line, message, label } of scores.flatMap(({ findings }) => findings)) {
    if (label === null) console.log(`No label for ${key}: ${path}:${line} ${message}`);
  }
  const rounded = (_, value) => (typeof value === "number" ? Number(value.toFixed(2)) : value);
  if (via) console.log(`\nModel: ${model ?? "not named"}, through ${via}`);
  console.table(
    JSON.parse(JSON.stringify(totals, rounded)),
    via ? undefined : ["corrections", "onWorklist", "worklistHit"],
  );
}
