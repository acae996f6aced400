import { unique } from "../../domain/collections.js";
import { ciSystemOf } from "../ci-files.js";
import type { Assess } from "./assessment.js";

export const ciPipeline: Assess = ({ files }) => {
  const found = files.flatMap((path) => {
    const system = ciSystemOf(path);
    return system ? [{ path, system }] : [];
  });
  if (found.length === 0) {
    return {
      score: 0,
      summary: "No CI pipeline is configured.",
      evidence: [],
      nextStep: "Add a pipeline, such as .github/workflows/ci.yml, that tests every change.",
    };
  }
  return {
    score: 1,
    summary: `CI runs on ${unique(found.map(({ system }) => system)).join(" and ")}.`,
    evidence: found.map(({ path, system }) => ({ path, message: `Configures ${system}.` })),
    nextStep: null,
  };
};
