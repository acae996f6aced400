import { count } from "../../domain/text.js";
import type { Assess } from "./assessment.js";

const CONTENT = "the commands, constraints and traps that an agent cannot learn from the code";
const LENGTHEN = `Bring it to between 1,000 and 3,000 characters, with ${CONTENT}.`;
const SHORTEN = "Cut it to under 3,000 characters, and move the detail to pages that it links to.";

const LENGTHS = [
  { from: 10_000, score: 0.2, verdict: "far too long", step: SHORTEN },
  { from: 5000, score: 0.4, verdict: "too long", step: SHORTEN },
  { from: 3000, score: 0.6, verdict: "a little long", step: SHORTEN },
  { from: 1000, score: 1, verdict: "a good length", step: null },
  { from: 120, score: 0.8, verdict: "a little brief", step: LENGTHEN },
  { from: 1, score: 0.4, verdict: "too short", step: LENGTHEN },
];
const EMPTY = { score: 0.2, verdict: "empty", step: LENGTHEN };

export const agentsMd: Assess = ({ files, read }) => {
  const path = ["AGENTS.md", "CLAUDE.md"].find((name) => files.includes(name));
  if (path === undefined) {
    return {
      score: 0,
      summary: "There is no AGENTS.md or CLAUDE.md at the root.",
      evidence: [],
      nextStep: `Add an AGENTS.md with ${CONTENT}.`,
      path: "AGENTS.md",
    };
  }
  const length = read(path)?.trim().length;
  if (length === undefined) {
    return {
      score: 0.1,
      summary: `${path} cannot be read.`,
      evidence: [
        { path, message: "It is unreadable, or a link that leads out of the repository." },
      ],
      nextStep: `Make ${path} a readable file inside the repository.`,
      path,
    };
  }
  const { score, verdict, step } = LENGTHS.find(({ from }) => length >= from) ?? EMPTY;
  return {
    score,
    summary: `${path} is ${verdict}, at ${count(length, "character")}.`,
    evidence: [{ path, message: "Full marks go to 1,000 to 2,999 characters." }],
    nextStep: step && step.replace(" it ", ` ${path} `),
    path,
  };
};
