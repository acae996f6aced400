import { existsSync, readdirSync } from "node:fs";
import { parseArgs } from "node:util";
import { evaluateCorrections } from "./corrections.mjs";
import { evaluatePlanted } from "./planted.mjs";
import { refuse } from "./program.mjs";

const USAGE = `Usage: npm run eval -- MODE [--only CASE] [--json] [--clones DIR [--cases FILE] [--labels FILE]]

  --live [--model ID]          judge each repository through the API, and score it; this spends tokens
  --write DIR                  write the repositories and their briefs, for an assistant to answer
  --answers DIR [--model ID]   score a folder of answers, one <repository>.json each
  --worklists                  with --clones: score only the first worklist, which needs no model

  --clones DIR    use real corrections in place of planted drift; DIR has a clone named OWNER+NAME of each repository
  --cases FILE    those corrections (default: eval/corrections.json)
  --labels FILE   a JSON object that gives right, noise or wrong for each finding's key`;

function readOptions() {
  const [text, flag] = [{ type: "string" }, { type: "boolean" }];
  const modes = { live: flag, write: text, answers: text, worklists: flag };
  const options = {
    ...modes,
    model: text,
    only: text,
    json: flag,
    clones: text,
    cases: text,
    labels: text,
  };
  try {
    return parseArgs({ options }).values;
  } catch (error) {
    return refuse(`${error.message}\n\n${USAGE}`);
  }
}

const options = readOptions();
const { live, write, answers, worklists, clones, cases, labels } = options;
if ([live, write, answers, worklists].filter(Boolean).length !== 1) refuse(USAGE);
if (!clones && (worklists || cases || labels))
  refuse("--worklists, --cases and --labels need --clones.");
if (live && !process.env.ANTHROPIC_API_KEY) refuse("--live needs ANTHROPIC_API_KEY.");
if (answers && !existsSync(answers)) refuse(`There is no folder ${answers}.`);
if (write && existsSync(write) && readdirSync(write).length > 0) refuse(`${write} is not empty.`);

if (clones) evaluateCorrections(options);
else evaluatePlanted(options);
