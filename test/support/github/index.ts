import { expect, onTestFinished } from "vitest";
import { loopback, sendJson } from "../loopback.js";
import { checkReply, checkRequest } from "./description.js";
import { NOT_FOUND, type Reply, ROUTES } from "./routes.js";
import { newState, type State } from "./state.js";

export { addIssue, closeIssue, reopenIssue, type StoredIssue } from "./state.js";

export interface Request {
  method: string;
  /** Without the API's prefix and the query. */
  path: string;
  body?: unknown;
}

export interface Fault {
  /** Left out, the connection is cut with no reply. */
  status?: number;
  headers?: Record<string, string>;
  message?: string;
  /** The request takes effect all the same. */
  goesThrough?: boolean;
}

const TOKEN = "stand-in-token";
const PREFIX = "/api/v3";

const PATTERNS = Object.keys(ROUTES).map((route) => {
  const source = route.replace(
    /\{(\w+)\}/g,
    (_, name) => `(?<${name}>${name === "path" ? ".+" : "[^/]+"})`,
  );
  return { route, pattern: new RegExp(`^${source}$`) };
});

/**
 * Serves a stateful stand-in for GitHub until the test ends. A request or a reply that departs from
 * GitHub's OpenAPI description fails the test. Give `env` to the program, then look at `state`.
 */
export async function startGitHub(settings: Partial<State> = {}) {
  const violations: string[] = [];
  const github = {
    state: newState(settings),
    env: {} as Record<string, string>,
    requests: [] as Request[],
    /** Asked before each request is served. It may also wait, or change the state. */
    fault: undefined as ((request: Request) => Fault | void | Promise<Fault | void>) | undefined,
    /** The issues of findings, open or closed. */
    findings: () => ours().filter(({ title }) => !title.endsWith("] Dashboard")),
    dashboard: () => ours().find(({ title }) => title.endsWith("] Dashboard")),
    writes: () =>
      github.requests.filter(({ method, path }) => method !== "GET" && path !== "/api/graphql"),
  };
  const ours = () => github.state.issues.filter(({ title }) => title.startsWith("[Harness GC]"));

  const serve = ({ method, path, body }: Request, url: URL): Reply => {
    const { state } = github;
    if (path === "/api/graphql") {
      return state.isOld ? NOT_FOUND : [200, { data: { viewer: { login: state.viewer } } }];
    }
    for (const { route, pattern } of PATTERNS) {
      const match = pattern.exec(`${method} ${path}`);
      if (!match) continue;
      const params = { ...match.groups };
      const isOther = params.owner && `${params.owner}/${params.repo}` !== state.repository;
      const reply = isOther ? NOT_FOUND : ROUTES[route]({ state, url, params, body });
      violations.push(
        ...checkRequest(route, url.searchParams, body),
        ...checkReply(route, reply[0], reply[1]),
      );
      return reply;
    }
    violations.push(`The stand-in does not serve ${method} ${path}`);
    return NOT_FOUND;
  };

  const origin = await loopback(async (incoming, bytes, response) => {
    const url = new URL(incoming.url, origin);
    const path = decodeURIComponent(url.pathname.replace(PREFIX, ""));
    const body = bytes.length > 0 ? JSON.parse(bytes.toString()) : undefined;
    const request = { method: incoming.method, path, body };
    github.requests.push(request);
    if (!incoming.headers.authorization?.endsWith(` ${TOKEN}`)) {
      return sendJson(response, 401, { message: "Bad credentials" });
    }
    const fault = await github.fault?.(request);
    if (!fault) return sendJson(response, ...serve(request, url));
    if (fault.goesThrough) serve(request, url);
    if (!fault.status) return response.destroy();
    sendJson(response, fault.status, { message: fault.message ?? "Injected fault" }, fault.headers);
  });
  github.env = {
    GITHUB_API_URL: origin + PREFIX,
    GITHUB_REPOSITORY: github.state.repository,
    GITHUB_TOKEN: TOKEN,
  };
  onTestFinished(() => expect(violations).toEqual([]));
  return github;
}
