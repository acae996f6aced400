import { count } from "../../domain/text.js";
import type { Assess } from "./assessment.js";
import { isSubstantive } from "./prose.js";

const UNDER_A_ROOT = /^(?:docs|specs|prds)\//i;
const DOCUMENT = /\.(?:mdx?|txt|rst|adoc|ya?ml|json|toml)$/i;

export const documentation: Assess = ({ files, read }) => {
  const inRoots = files.filter((path) => UNDER_A_ROOT.test(path));
  const documents = inRoots.filter((path) => DOCUMENT.test(path));
  const substantive = documents.find((path) => isSubstantive(read(path) ?? ""));
  if (substantive !== undefined) {
    return {
      score: 1,
      summary: `There ${documents.length === 1 ? "is" : "are"} ${count(documents.length, "document")} under docs/, specs/ or prds/.`,
      evidence: [{ path: substantive, message: "This one has real content." }],
      nextStep: null,
    };
  }
  const path = inRoots[0]?.split("/")[0];
  const nextStep = `Write a page under ${path ?? "docs"}/ on how the project is designed and why.`;
  if (path === undefined) {
    const summary = "There is no docs/, specs/ or prds/ folder.";
    return { score: 0, summary, evidence: [], nextStep };
  }
  if (documents.length === 0) {
    const evidence = inRoots.map((file) => ({ path: file, message: "This is no document." }));
    return { score: 0.2, summary: `${path}/ holds no documents.`, evidence, nextStep, path };
  }
  const evidence = documents.map((file) => ({
    path: file,
    message: "Under 30 characters of text.",
  }));
  return { score: 0.4, summary: "Every document is a placeholder.", evidence, nextStep, path };
};
