import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { TrackerError } from "./errors.js";

export interface Whereabouts {
  env: NodeJS.ProcessEnv;
  /** The git remote, where there is one. */
  remote?: { host: string; repository: string; origin?: string };
}

export interface Connection {
  /** `owner/name`. */
  repository: string;
  /** Going by the API's address. */
  server: "GitHub" | "Gitea";
  apiUrl: string;
  webUrl: string;
  token: string;
}

const PUBLIC_HOST = "github.com";
const TOKEN_VARIABLES = ["GITHUB_TOKEN", "GH_TOKEN"];
const ENTERPRISE_TOKEN_VARIABLES = ["GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN"];

export function targetRepository({ env, remote }: Whereabouts): string | undefined {
  return env.GITHUB_REPOSITORY?.trim() || remote?.repository;
}

/** Throws a `not-set-up` TrackerError that says what is missing. Contacts nothing. */
export async function findConnection(where: Whereabouts): Promise<Connection> {
  const repository = targetRepository(where);
  if (!repository || !/^[\w.-]+\/(?!\.+$)[\w.-]+$/.test(repository)) {
    throw notSetUp(
      repository ? `"${repository}" is no repository's name.` : "No GitHub repository is known.",
      "Set GITHUB_REPOSITORY to owner/name, or add a git remote.",
    );
  }
  const { env } = where;
  const server = chooseServer(where);
  const name = server.apiUrl.endsWith("/api/v1") ? "Gitea" : "GitHub";
  const variables = [
    ...(name === "Gitea" ? ["GITEA_TOKEN"] : []),
    ...variablesMeantFor(server.host, env),
  ];
  const token =
    variables.map((variable) => env[variable]?.trim()).find(Boolean) ??
    (await savedToken(server.host, env));
  if (!token) {
    const site =
      (where.remote?.host.toLowerCase() === server.host && where.remote.origin) || server.webUrl;
    const api = server.apiUrl.replace(server.webUrl, () => site);
    throw notSetUp(
      `There is no ${name} token for ${env.GITHUB_API_URL ? server.host : new URL(site).host}.`,
      name === "Gitea"
        ? "Set GITEA_TOKEN."
        : variables.includes("GITHUB_TOKEN")
          ? "Set GITHUB_TOKEN or GH_TOKEN, or run `gh auth login`."
          : `If that host is GitHub, set GITHUB_API_URL=${api} with GITHUB_TOKEN, or run \`gh auth login --hostname ${server.host}\`. ` +
            `If it is Gitea, set GITHUB_API_URL=${site}/api/v1 with GITEA_TOKEN.`,
    );
  }
  if (!/^[!-~]+$/.test(token)) {
    throw notSetUp(`The ${name} token holds a space or a stray character.`, "Copy it again.");
  }
  return { repository, server: name, apiUrl: server.apiUrl, webUrl: server.webUrl, token };
}

interface Server {
  host: string;
  apiUrl: string;
  webUrl: string;
}

// A remote can name any host, so a token from the environment goes only where the environment points.
function variablesMeantFor(host: string, env: NodeJS.ProcessEnv): string[] {
  if (env.GITHUB_API_URL || host === PUBLIC_HOST) return TOKEN_VARIABLES;
  if (host !== env.GH_HOST) return [];
  return host.endsWith(".ghe.com") ? TOKEN_VARIABLES : ENTERPRISE_TOKEN_VARIABLES;
}

function chooseServer({ env, remote }: Whereabouts): Server {
  const isRemoteMeant = remote && remote.repository === targetRepository({ env, remote });
  if (isRemoteMeant && !env.GITHUB_API_URL) return serverAt(remote.host);
  return namedServer(env) ?? serverAt(PUBLIC_HOST);
}

function namedServer(env: NodeJS.ProcessEnv): Server | undefined {
  if (!env.GITHUB_API_URL) return env.GH_HOST ? serverAt(env.GH_HOST) : undefined;
  const apiUrl = env.GITHUB_API_URL.trim().replace(/\/+$/, "");
  const url = URL.canParse(apiUrl) ? new URL(apiUrl) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) {
    throw notSetUp(
      "GITHUB_API_URL is not a plain http or https address.",
      "Write it like https://github.example.com/api/v3.",
    );
  }
  const host = url.host.replace(/^api\.(?=github\.com$|.+\.ghe\.com$)/, "");
  return { host, apiUrl, webUrl: `${url.protocol}//${host}` };
}

function serverAt(name: string): Server {
  // `github.com-work` is the usual way to name a second SSH key.
  const host = name.toLowerCase().replace(/^(?:ssh\.|www\.)?github\.com(?:-[\w-]+)?$/, PUBLIC_HOST);
  const isHosted = host === PUBLIC_HOST || host.endsWith(".ghe.com");
  const apiUrl = isHosted ? `https://api.${host}` : `https://${host}/api/v3`;
  return { host, apiUrl, webUrl: `https://${host}` };
}

/** What `gh auth login` saved for this very host. Left to itself, gh would offer a variable's token for any. */
async function savedToken(host: string, env: NodeJS.ProcessEnv): Promise<string | undefined> {
  const hidden = [...TOKEN_VARIABLES, ...ENTERPRISE_TOKEN_VARIABLES];
  const rest = Object.fromEntries(Object.entries(env).filter(([name]) => !hidden.includes(name)));
  const ask = ["auth", "token", "--hostname", host];
  return promisify(execFile)("gh", ask, { env: rest, timeout: 10_000 }).then(
    ({ stdout }) => stdout.trim(),
    () => undefined,
  );
}

function notSetUp(problem: string, remedy: string): TrackerError {
  return new TrackerError("not-set-up", problem, remedy);
}
