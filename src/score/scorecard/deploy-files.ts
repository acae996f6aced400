import { anyOf } from "../../domain/text.js";
import type { Tree } from "../tree.js";
import type { TextFile } from "./sources.js";
import { settingsFiles } from "./text-search.js";

const DEPLOY_FILE = anyOf(
  [
    /(?:^|\/)(?:(?:Docker|Container)file[^/]*|[^/]+\.(?:dockerfile|tf|nomad)|(?:docker-)?compose[^/]*\.ya?ml)$/,
    /(?:^|\/)(?:Procfile|(?:fly|netlify|wrangler|railway)\.toml|vercel\.json)$/,
    /(?:^|\/)(?:serverless|render|appspec|skaffold|Chart)\.ya?ml$/,
  ],
  "i",
);
const INFRASTRUCTURE =
  /(?:^|\/)(?:k8s|kubernetes|kustomize|helm|charts?|deploy(?:ments?)?|infra(?:structure)?)\/.*\.(?:ya?ml|sh|tpl)$|(?:^|\/)deploy[^/]*\.(?:ya?ml|sh)$/i;

/** The files that describe how the repository is packaged and run, pipelines aside. */
export function infrastructureFiles(tree: Tree): TextFile[] {
  const mayDeploy = (path: string): boolean =>
    (isDeployFile(path) || /\.ya?ml$/.test(path)) && !/^\.(?:devcontainer|github)\//.test(path);
  return settingsFiles(tree, { test: mayDeploy }).filter(
    ({ path, text }) => tree.inScope(path) && (isDeployFile(path) || isKubernetes(text)),
  );
}

function isDeployFile(path: string): boolean {
  return DEPLOY_FILE.test(path) || INFRASTRUCTURE.test(path);
}

export function isKubernetes(text: string): boolean {
  return /^apiVersion: /m.test(text) && /^kind: /m.test(text);
}
