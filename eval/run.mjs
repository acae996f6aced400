import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { loadRepositories, NOW, writeRepository } from "./repositories.mjs";
import { scoreResult, total } from "./score.mjs";

const BIN = fileURLToPath(new URL("../dist/harness-gc.cjs", import.meta.url));

const USAGE = `Usage: npm run eval -- MODE [--only CASE] [--json]

  --live [--model ID]          judge each repository through the API, and score it; this spends tokens
  --write DIR                  write the repositories and their briefs, for an assistant to answer
  --answers DIR [--model ID]   score a folder of answers, one <repository>.json each`;

function refuse(message) {
  console.error(message);
  process.exit(2);
}

function readOptions() {
  const [text, flag] = [{ type: "string" }, { type: "boolean" }];
  try {
    const options = { live: flag, write: text, answers: text, model: text, only: text, json: flag };
    return parseArgs({ options }).values;
  } catch (error) {
    return refuse(`${error.message}\n\n${USAGE}`);
  }
}

const { live, write, answers, model, only, json } = readOptions();
if ([live, write, answers].filter(Boolean).length !== 1) refuse(USAGE);
const repositories = loadRepositories(only);
if (repositories.length === 0) refuse(`No file in eval/cases has "${only}" in its name.`);
if (live && !process.env.ANTHROPIC_API_KEY) refuse("--live needs ANTHROPIC_API_KEY.");
if (answers && !existsSync(answers)) refuse(`There is no folder ${answers}.`);
if (write && existsSync(write) && readdirSync(write).length > 0) refuse(`${write} is not empty.`);

const scratch = mkdtempSync(join(tmpdir(), "harness-gc-eval-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

function harnessGc(repository, folder, args) {
  writeRepository(repository, folder);
  return spawnSync(process.execPath, [BIN, ...args, "--now", NOW], {
    cwd: folder,
    env: { ...process.env, HARNESS_GC_HOME: join(scratch, "state"), HARNESS_GC_OFFLINE: "1" },
    encoding: "utf8",
    stdio: ["ignore", "pipe", "inherit"],
  }).stdout;
}

function writeBriefs(folder) {
  for (const part of ["briefs", "answers"]) mkdirSync(join(folder, part), { recursive: true });
  for (const repository of repositories) {
    const { id, rule } = repository;
    const brief = harnessGc(repository, join(folder, "repos", id), ["brief", rule]);
    if (!brief) refuse(`No brief could be made for ${repository.name}.`);
    writeFileSync(join(folder, "briefs", `${id}.md`), brief);
  }
  console.log(`Wrote ${repositories.length} repositories to ${folder}.
Have an assistant answer briefs/ID.md from repos/ID alone, and save its JSON as answers/ID.json.`);
}

function judge(repository) {
  const { id, rule } = repository;
  const answer = answers && resolve(answers, `${id}.json`);
  if (answer && !existsSync(answer)) return undefined;
  const args = live
    ? ["run", rule, "--agent", ...(model ? ["--model", model] : [])]
    : ["submit", rule, answer];
  const report = harnessGc(repository, join(scratch, id), [...args, "--format", "json"]);
  return report ? JSON.parse(report).results[0] : undefined;
}

function printScores() {
  const results = repositories.map(judge);
  const scores = repositories
    .map((repository, index) => scoreResult(repository, results[index]))
    .sort((a, b) => a.name.localeCompare(b.name));
  const judgedBy = {
    model: results.find((result) => result?.judgement?.model)?.judgement.model ?? model ?? null,
    via: live ? "api" : "submit",
  };
  if (json)
    return console.log(JSON.stringify({ ...judgedBy, total: total(scores), scores }, null, 2));

  for (const { name, judged, detail, missed, false: wrong } of scores) {
    if (!judged) console.log(`${name}: not judged. ${detail}`);
    for (const drift of judged ? missed : []) console.log(`${name}: missed ${drift}`);
    for (const finding of wrong) console.log(`${name}: false finding, ${finding}`);
  }
  const row = (some) => {
    const { precision, recall, tokens, ...counts } = total(some);
    const rounded = (ratio) => (ratio === null ? null : Number(ratio.toFixed(2)));
    return { ...counts, precision: rounded(precision), recall: rounded(recall), tokens };
  };
  const rules = [...new Set(scores.map(({ rule }) => rule))];
  const rows = rules.map((rule) => [rule, row(scores.filter((score) => score.rule === rule))]);
  console.log(`\nModel: ${judgedBy.model ?? "not named"}, through ${judgedBy.via}`);
  console.table({ ...Object.fromEntries(rows), All: row(scores) });
}

if (write) writeBriefs(write);
else printScores();
