import { unique } from "../../domain/collections.js";
import type { Metric } from "../../domain/score.js";
import { count, listSome } from "../../domain/text.js";
import { folderOf } from "../../domain/paths.js";
import { isPipeline } from "../ci-files.js";
import { isAside, isProjectMarker } from "../project-files.js";
import type { Tree } from "../tree.js";
import { infrastructureFiles } from "./deploy-files.js";
import { libraryManifest, notAService } from "./library.js";
import { measured, type MetricName, NO_SOURCE, notApplicable } from "./metric.js";
import { sourcesOf, type TextFile } from "./sources.js";
import { cited, firstMatch, settingsFiles } from "./text-search.js";

// In other pipelines, words such as canary and preview name package versions and commands.
const DEPLOYS = /\b(?:deploy\w*|kubectl|helm|terraform|vercel|netlify)\b/i;

interface Capability extends MetricName {
  mature: RegExp;
  basic: RegExp;
  steps: [fromNone: string, fromBasic: string];
}

const PROGRESSIVE: Capability = {
  id: "progressive-delivery",
  name: "Progressive delivery",
  mature:
    /\b(?:canary|blue[-_ /]?green|argo[- ]?(?:rollouts?|cd)|argoproj|flagger|spinnaker|codedeploy|trafficRouting)\b/i,
  basic: /\b(?:rolling[-_ ]?update|max_?surge|max_?unavailable)\b/i,
  steps: [
    "Deploy by rolling update, so that a release replaces instances a few at a time.",
    "Release to a canary or a blue-green pair before all traffic moves.",
  ],
};
const ROLLBACK: Capability = {
  id: "rollback",
  name: "Rollback",
  mature:
    /(?<!git push.{0,80})--atomic\b|\b(?:auto[-_ ]?rollback|rollback[-_ ]on[-_ ]failure|progressDeadlineSeconds|AnalysisTemplate)/i,
  basic: /\b(?:(?:liveness|readiness|startup)_?probe|health_?check)\b(?! NONE)/i,
  steps: [
    "Give the deployment a health check or a readiness probe.",
    "Roll a failed release back automatically, as `helm upgrade --atomic` does.",
  ],
};
const PIPELINE: Capability = {
  id: "pipeline-safety",
  name: "Pipeline safety",
  mature: /\b(?:merge_group|required[-_ ]status[-_ ]checks)\b/i,
  basic: /\bworkflow_dispatch\b|^ {0,8}push:|^["']?on["']?:.{0,80}\bpush\b|^ {0,8}- push$/m,
  steps: [
    "Build and release from a pipeline that runs on each push.",
    "Add a merge queue, preview environments, or a staging step before production.",
  ],
};
const STAGED = /\b(?:preview|ephemeral)\b/i;

export async function deployment(tree: Tree): Promise<Metric[]> {
  const pipelines = settingsFiles(tree, { test: isPipeline });
  const deployFiles = [
    ...infrastructureFiles(tree),
    ...pipelines.filter(({ text }) => DEPLOYS.test(text)),
  ];
  if (deployFiles.length === 0 && (await sourcesOf(tree)).length === 0) {
    return [notApplicable({ id: "deployment", name: "Deployment" }, NO_SOURCE)];
  }
  const manifest = await libraryManifest(tree);
  const ofAService = (metric: Metric): Metric =>
    manifest ? notApplicable({ id: metric.id, name: metric.name }, notAService(manifest)) : metric;
  return [
    ofAService(graded(PROGRESSIVE, deployFiles, tree)),
    ofAService(graded(ROLLBACK, deployFiles, tree)),
    pipelineSafety(pipelines, deployFiles, tree),
    ofAService(independence(tree, deployFiles)),
  ];
}

function graded(
  { id, name, mature, basic, steps }: Capability,
  files: TextFile[],
  { gaps }: Tree,
): Metric {
  const best = firstMatch(files, mature);
  const found = best ?? firstMatch(files, basic);
  const level = best ? "Mature" : "Basic";
  return measured(
    { id, name },
    {
      score: best ? 5 : found ? 3.5 : 0,
      summary: found
        ? `${level}, going by ${found.path}.`
        : files.length === 0
          ? "There are no deployment files."
          : `No sign of it in ${listSome(
              files.map(({ path }) => path),
              2,
            )}.`,
      evidence: found ? [cited(found, level)] : [],
      nextStep: steps[found ? 1 : 0],
      gaps,
    },
  );
}

function pipelineSafety(pipelines: TextFile[], deployFiles: TextFile[], tree: Tree): Metric {
  const files = unique([...pipelines, ...deployFiles]);
  const byTriggers = graded(PIPELINE, files, tree);
  if (byTriggers.score === 5) return byTriggers;
  const hasProduction = deployFiles.some(({ path, text }) =>
    /\bprod(?:uction)?\b/i.test(`${path} ${text}`),
  );
  const stages = hasProduction ? new RegExp(`${STAGED.source}|\\bstaging\\b`, "i") : STAGED;
  const byStages = graded({ ...PIPELINE, mature: stages, basic: /\S.{0,60}/ }, deployFiles, tree);
  return (byStages.score ?? 0) > (byTriggers.score ?? 0) ? byStages : byTriggers;
}

function independence({ repo, files, inScope }: Tree, deployFiles: TextFile[]): Metric {
  const manifests = files.filter(
    (path) => isProjectMarker(path) && inScope(path) && !isAside(repo, path),
  );
  const packaged = new Set(deployFiles.map(({ path }) => folderOf(path)));
  const deployables = unique(manifests.map(folderOf)).filter(
    (folder) =>
      /^(?:apps|services)\/[^/]+$/.test(folder) || (folder !== "" && packaged.has(folder)),
  );
  const several = deployables.length > 1;
  return measured(
    { id: "independent-deployment", name: "Independent deployment" },
    {
      score: several && deployFiles.length < deployables.length ? 2 : 5,
      summary: several
        ? `${deployables.length} deployables have ${count(deployFiles.length, "deployment file")}.`
        : "There is at most one deployable, so none waits on another.",
      evidence: deployables.map((path) => ({ path, message: "A deployable." })),
      nextStep: "Give each application its own Dockerfile or deployment pipeline.",
    },
  );
}
