import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { harnessGc, refuse, scratch } from "./program.mjs";
import { loadRepositories, NOW, writeRepository } from "./repositories.mjs";
import { scoreResult, total } from "./score.mjs";

/** Runs the evaluation on the small repositories with planted drift. */
export function evaluatePlanted(options) {
  const repositories = loadRepositories(options.only);
  if (repositories.length === 0) refuse(`No file in eval/cases has "${options.only}" in its name.`);
  if (options.write) writeBriefs(repositories, options.write);
  else printScores(repositories, options);
}

function runIn(repository, folder, args) {
  writeRepository(repository, folder);
  return harnessGc(folder, [...args, "--now", NOW]);
}

function writeBriefs(repositories, folder) {
  for (const part of ["briefs", "answers"]) mkdirSync(join(folder, part), { recursive: true });
  for (const repository of repositories) {
    const { id, rule } = repository;
    const brief = runIn(repository, join(folder, "repos", id), ["brief", rule]);
    if (!brief) refuse(`No brief could be made for ${repository.name}.`);
    writeFileSync(join(folder, "briefs", `${id}.md`), brief);
  }
  console.log(`Wrote ${repositories.length} repositories to ${folder}.
Have an assistant answer briefs/ID.md from repos/ID alone, and save its JSON as answers/ID.json.`);
}

function judge(repository, { live, answers, model }) {
  const { id, rule } = repository;
  const answer = answers && resolve(answers, `${id}.json`);
  if (answer && !existsSync(answer)) return undefined;
  const args = live
    ? ["run", rule, "--agent", ...(model ? ["--model", model] : [])]
    : ["submit", rule, answer];
  const report = runIn(repository, join(scratch, id), [...args, "--format", "json"]);
  return report ? JSON.parse(report).results[0] : undefined;
}

function printScores(repositories, options) {
  const { live, model, json } = options;
  const results = repositories.map((repository) => judge(repository, options));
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
