import { readFileSync } from "node:fs";
import { isObject } from "../domain/json.js";

/** Whether a repository is known to be private: by what its server `said`, or else by the user's word. */
export function isKnownPrivate(said: unknown, env: NodeJS.ProcessEnv): boolean {
  return typeof said === "boolean" ? said : env.HARNESS_GC_VISIBILITY === "private";
}

/** Whether this process runs in a workflow whose log, summary and artifacts anyone may be able to read. */
export function isPublicWorkflow(env: NodeJS.ProcessEnv): boolean {
  return isWorkflow(env) && !isKnownPrivate(eventRepository(env).private, env);
}

/** Whether a site that this process writes may be published to anyone. The Pages of a private repository are public by default. */
export function isPublicSite(env: NodeJS.ProcessEnv): boolean {
  return isPublicWorkflow(env) || (isWorkflow(env) && !isKnownPrivate(undefined, env));
}

function isWorkflow(env: NodeJS.ProcessEnv): boolean {
  return env.GITHUB_ACTIONS === "true" || Boolean(env.GITHUB_STEP_SUMMARY);
}

function eventRepository(env: NodeJS.ProcessEnv): Record<string, unknown> {
  try {
    const event: unknown = JSON.parse(readFileSync(env.GITHUB_EVENT_PATH ?? "", "utf8"));
    return isObject(event) && isObject(event.repository) ? event.repository : {};
  } catch {
    // With no event, the visibility is unknown.
    return {};
  }
}
