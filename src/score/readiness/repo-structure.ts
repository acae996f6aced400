import { unique } from "../../domain/collections.js";
import type { Evidence } from "../../domain/score.js";
import { percent, sum } from "../evidence.js";
import { isSource } from "../project-files.js";
import type { Tree } from "../tree.js";
import type { Assess } from "./assessment.js";

const WORKSPACES: [file: string, declares: RegExp][] = [
  ["package.json", /"workspaces"\s*:\s*(?:\{[^{}]{0,2000}"packages"\s*:\s*)?\[\s*"/],
  ["pnpm-workspace.yaml", /^packages:/m],
  ["Cargo.toml", /^members\s*=\s*\[/m],
  ["pyproject.toml", /^\[tool\.uv\.workspace\]/m],
  ["lerna.json", /"packages"/],
  ["go.work", /^use\b/m],
  ["nx.json", /^/],
  ["turbo.json", /^/],
];

interface Part extends Evidence {
  points: number;
  /** What would earn the points that it lacks. */
  step?: string;
}

export const repoStructure: Assess = (tree) => {
  const atRoot = tree.files.filter((path) => !path.includes("/")).length;
  const parts = [
    sourceFolders(tree),
    rootShare(atRoot, tree.files.length),
    workspace(tree),
    atRoot < tree.files.length
      ? { points: 0.15, message: "There are folders below the root." }
      : { points: 0, message: "There are no folders." },
  ];
  return {
    score: sum(parts.map(({ points }) => points)),
    summary: parts
      .slice(0, 2)
      .map(({ message }) => message)
      .join(" "),
    evidence: parts.map(({ points, message, path }) => ({
      path,
      message: `+${points}: ${message}`,
    })),
    nextStep: parts.find(({ step }) => step)?.step ?? null,
  };
};

function sourceFolders({ repo, files }: Tree): Part {
  const isGo = files.includes("go.mod");
  const holdsSource = (path: string): boolean =>
    /^(?:src|lib|packages|apps|modules|crates)\//.test(path) ||
    (isGo && /^(?:cmd|internal|pkg)\//.test(path)) ||
    (/^[^/]+\/__init__\.py$/.test(path) && isSource(repo, path));
  const folders = unique(files.filter(holdsSource).map((path) => `${path.split("/")[0]}/`));
  if (folders.length > 0) return { points: 0.35, message: `Source is in ${folders.join(", ")}.` };
  return {
    points: 0,
    message: "There is no source folder, such as src/, lib/ or packages/.",
    step: `Keep the code under ${isGo ? "cmd/ and internal/" : "src/, or under packages/ or apps/ if there are several parts"}.`,
  };
}

function rootShare(atRoot: number, all: number): Part {
  const message = `${atRoot} of ${all} files (${percent(atRoot, all)}) are at the root.`;
  if (atRoot * 10 < all * 3) return { points: 0.25, message };
  const step = "Move files into folders until under 30% are at the root.";
  return { points: atRoot * 2 < all ? 0.15 : 0, message, step };
}

function workspace({ files, read }: Tree): Part {
  const [path] =
    WORKSPACES.find(
      ([file, declares]) => files.includes(file) && declares.test(read(file) ?? ""),
    ) ?? [];
  if (path) return { points: 0.25, path, message: "A workspace is configured." };
  if (!files.includes(".gitmodules")) {
    return { points: 0, message: "There is no workspace. A single package scores at most 0.75." };
  }
  return {
    points: 0.15,
    path: ".gitmodules",
    message: "There are submodules, and no workspace.",
    step: "Declare the submodules in a workspace, so that one command builds and tests them all.",
  };
}
