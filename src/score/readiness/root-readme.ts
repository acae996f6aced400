import { lineAt } from "../../domain/text.js";
import type { Assess } from "./assessment.js";
import { isSubstantive } from "./prose.js";

const NAMES = ["readme.md", "readme.txt", "readme.rst", "readme.adoc", "readme"];

const GUIDANCE = Object.entries({
  "set it up": /\b(?:getting started|quick start|setup|install(?:ation)?|cargo build)\b/i,
  "run it":
    /\b(?:usage|how to use|commands|run|start|development|dev server|yarn|docker compose up)\b/i,
  "test it": /\b(?:test(?:s|ing)?|troubleshoot(?:ing)?|debug|verification|pytest)\b/i,
});

export function findReadme(files: readonly string[]): string | undefined {
  const atRoot = files.filter((path) => /^readme[^/]*$/i.test(path));
  return NAMES.flatMap((name) => atRoot.filter((path) => path.toLowerCase() === name))[0];
}

export const rootReadme: Assess = ({ files, read }) => {
  const path = findReadme(files);
  if (path === undefined) {
    return {
      score: 0,
      summary: "There is no README at the root.",
      evidence: [],
      nextStep: "Add a README.md that says what this is and how to set it up, run it and test it.",
      path: "README.md",
    };
  }
  const text = read(path) ?? "";
  const substantive = isSubstantive(text);
  const topics = GUIDANCE.map(([topic, words]) => ({ topic, match: words.exec(text) }));
  const evidence = topics.flatMap(({ topic, match }) =>
    match
      ? [{ path, line: lineAt(text, match.index), message: `How to ${topic}: "${match[0]}".` }]
      : [],
  );
  const missing = topics.filter(({ match }) => !match).map(({ topic }) => topic);
  const lacks = missing.length > 0 ? `does not say how to ${missing.join(" or ")}` : undefined;
  const wanted = [
    ...(substantive ? [] : ["what the project is"]),
    ...missing.map((topic) => `how to ${topic}`),
  ];
  return {
    score: 0.3 + (substantive ? 0.4 : 0) + 0.1 * evidence.length,
    summary: `${path} ${substantive ? (lacks ?? "covers setup, usage and testing") : "is only a placeholder"}.`,
    evidence,
    nextStep: wanted.length > 0 ? `Say in ${path} ${wanted.join(", and ")}.` : null,
    path,
  };
};
