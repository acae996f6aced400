import { check } from "../../../src/checks/dependency-currency/check.js";
import type { Rule } from "../../../src/domain/rule.js";
import { runCheck } from "../../support/check.js";
import { type Handler, loopback, sendJson } from "../../support/loopback.js";
import { type Files, plainFolder, tempFolder } from "../../support/repo.js";

export interface World {
  /** OSV records, by `name@version`. */
  flaws?: Record<string, { id: string }[]>;
  /** Latest versions, by name. Any other npm package is at 1.0.0. */
  latest?: Record<string, string>;
  /** Take the place of a service. */
  osv?: Handler;
  registry?: Handler;
  deps?: Handler;
}

export function record(id: string, name: string, fixed?: string, rest = {}, ecosystem = "npm") {
  const events = [{ introduced: "0" }, ...(fixed ? [{ fixed }] : [])];
  const affected = [{ package: { name, ecosystem }, ranges: [{ type: "ECOSYSTEM", events }] }];
  return { id, summary: `A flaw in ${name}`, affected, ...rest };
}

export const rated = (severity: string) => ({ database_specific: { severity } });

/** OSV, giving one id to a page. */
export function osvWith(flaws: World["flaws"] = {}): Handler {
  return (request, body, response) => {
    if (request.url !== "/v1/querybatch") {
      const found = Object.values(flaws)
        .flat()
        .find(({ id }) => request.url === `/v1/vulns/${id}`);
      return sendJson(response, found ? 200 : 404, found ?? {});
    }
    const { queries } = JSON.parse(String(body));
    if (queries.length > 1000) return sendJson(response, 400, { message: "Too many queries." });
    const results = queries.map((query) => {
      const all = flaws[`${query.package.name}@${query.version}`] ?? [];
      const at = Number(query.page_token ?? 0);
      const next_page_token = at + 1 < all.length ? String(at + 1) : undefined;
      return all[at] ? { vulns: [{ id: all[at].id }], next_page_token } : {};
    });
    sendJson(response, 200, { results });
  };
}

/** The three services on loopback, what each was sent, and an environment that leads only to them. */
export async function services({ flaws, latest = {}, ...standIns }: World = {}) {
  const nameIn = (url = "") => decodeURIComponent(url.split("/").at(-1));
  const handlers: Record<string, Handler> = {
    osv: osvWith(flaws),
    registry: ({ url }, _, response) =>
      sendJson(response, 200, { "dist-tags": { latest: latest[nameIn(url)] ?? "1.0.0" } }),
    deps: ({ url }, _, response) => {
      const version = latest[nameIn(url)];
      const versions = [
        { versionKey: { version: "1.0.0" } },
        { versionKey: { version }, isDefault: true },
      ];
      sendJson(response, version ? 200 : 404, version ? { versions } : {});
    },
    ...standIns,
  };
  const sent: Record<string, string[]> = { osv: [], registry: [], deps: [] };
  const serve = (name: string) =>
    loopback((request, body, response) => {
      sent[name].push(
        `${decodeURIComponent(request.url)} ${request.headers.authorization ?? ""} ${body}`.trim(),
      );
      return handlers[name](request, body, response);
    });
  const env: Record<string, string> = {
    HOME: tempFolder(),
    PIP_CONFIG_FILE: "/dev/null",
    UV_CONFIG_FILE: "/dev/null",
    HARNESS_GC_OSV_URL: await serve("osv"),
    HARNESS_GC_DEPS_URL: await serve("deps"),
    npm_config_registry: await serve("registry"),
  };
  const run = (files: Files, rule?: Partial<Rule>) =>
    runCheck(check, plainFolder(files), { offline: false, env, rule });
  return { env, sent, run };
}

export const json = (value: unknown) => JSON.stringify(value, null, 2);
