import type { Repo } from "../../repo/repo.js";
import { ALLOW_URLS } from "./source.js";
import { fill } from "./template.js";

/** A file at the root, and the commands that install what it lists. The first that is there wins. */
type Installs = [file: string, ...commands: string[]][];

const NODE: Installs = [
  ["pnpm-lock.yaml", "corepack enable", "pnpm install --frozen-lockfile"],
  [".yarnrc.yml", "corepack enable", "YARN_NODE_LINKER=node-modules yarn install --immutable"],
  ["yarn.lock", "corepack enable", "yarn install --frozen-lockfile"],
  ["bun.lock", "npm install --global bun", "bun install --frozen-lockfile"],
  ["bun.lockb", "npm install --global bun", "bun install --frozen-lockfile"],
  ["package-lock.json", "npm ci"],
  ["npm-shrinkwrap.json", "npm ci"],
  ["package.json", "npm install --no-package-lock"],
];

const ON_PATH = 'echo "$PWD/.venv/bin" >> "$GITHUB_PATH"';
const PYTHON: Installs = [
  ["uv.lock", "pipx install uv", "uv sync --frozen", ON_PATH],
  ["poetry.lock", "pipx install poetry", "POETRY_VIRTUALENVS_IN_PROJECT=1 poetry install", ON_PATH],
  ["requirements.txt", "pip install -r requirements.txt"],
  ["pyproject.toml", "pip install -e ."],
  ["setup.py", "pip install -e ."],
];

const ECOSYSTEMS: Record<string, Installs> = {
  Node: NODE,
  Python: PYTHON,
  Go: [["go.mod", "go mod download"]],
  Rust: [["Cargo.lock", "cargo fetch --locked"]],
};

function commandsFor(repo: Repo, installs: Installs): string[] {
  return installs.find(([file]) => repo.kindOf(file))?.slice(1) ?? [];
}

/** The steps that put harness-gc on a job's PATH. */
export function installSteps(repo: Repo, isDependency: boolean): string {
  const commands = commandsFor(repo, NODE).join("\n");
  const packages = isDependency && commands.replace(/^npm (?!.*--global).*/m, `$& ${ALLOW_URLS}`);
  return fill("steps/install.yml", { packages, source: !isDependency });
}

/** The first content of the setup block: gitleaks, and the project's own dependencies. */
export function setupSteps(repo: Repo, isDependency: boolean): string {
  const dependencies = Object.entries(ECOSYSTEMS).flatMap(([name, installs]) => {
    const commands = commandsFor(repo, installs);
    if (commands.length === 0 || (installs === NODE && isDependency)) return [];
    return [
      `- name: Install the project's ${name} dependencies`,
      "  continue-on-error: true # The rules that do not need them still run.",
      "  run: |",
      ...commands.map((command) => `    ${command}`),
    ];
  });
  return fill("steps/setup.yml", {
    python: commandsFor(repo, PYTHON).length > 0,
    go: repo.kindOf("go.mod") !== undefined,
    dependencies: dependencies.join("\n"),
  });
}
