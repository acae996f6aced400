import { findConnection } from "../tracker/connection.js";
import { TrackerError } from "../tracker/errors.js";
import type { Remote } from "../repo/head.js";

const TOKEN_VARIABLE = "HARNESS_GC_CLONE_TOKEN";
const FOR_THE_HOST = /^(?:GITHUB_API_URL|(?:GITHUB|GH)_(?:ENTERPRISE_)?TOKEN)$/;

/** The web address of the one GitHub that the environment's token is for. */
export function githubUrl({ GITHUB_API_URL: api = "", GH_HOST: host }: NodeJS.ProcessEnv): URL {
  if (!URL.canParse(api)) return new URL(`https://${host || "github.com"}`);
  return new URL(new URL(api).origin.replace(/\/\/api\.(?=github\.com$|.+\.ghe\.com$)/, "//"));
}

/** The environment less what Actions says of the fleet's own job, which is true of no system. */
export function withoutJob(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const isOfJob = (name: string): boolean => name.startsWith("GITHUB_") && !FOR_THE_HOST.test(name);
  return Object.fromEntries(Object.entries(env).filter(([name]) => !isOfJob(name)));
}

/** The environment of one system's scan. One that lives elsewhere must not be taken for its namesake on our GitHub. */
export function environmentFor(
  remote: Remote | undefined,
  env: NodeJS.ProcessEnv,
): NodeJS.ProcessEnv {
  if (!env.GITHUB_API_URL || remote?.host.toLowerCase() === githubUrl(env).hostname) return env;
  return Object.fromEntries(Object.entries(env).filter(([name]) => !FOR_THE_HOST.test(name)));
}

/**
 * Variables that let git answer our GitHub, and no other host, when it asks for a password. Unlike
 * a header, a helper is not carried along a redirect. The token is in no argument and no file.
 */
export async function cloneCredentials(env: NodeJS.ProcessEnv): Promise<NodeJS.ProcessEnv> {
  // A token is for a host, so any repository's name will do.
  const connection = await findConnection({ env: { ...env, GITHUB_REPOSITORY: "any/any" } }).catch(
    (error: unknown) => {
      if (error instanceof TrackerError) return undefined;
      throw error;
    },
  );
  if (!connection) return {};
  const key = `credential.${connection.webUrl}.helper`;
  const first = Number(env.GIT_CONFIG_COUNT) || 0;
  return {
    [TOKEN_VARIABLE]: connection.token,
    GIT_CONFIG_COUNT: String(first + 2),
    // An empty helper drops the user's own, one of which might save the token to disk.
    [`GIT_CONFIG_KEY_${first}`]: key,
    [`GIT_CONFIG_VALUE_${first}`]: "",
    [`GIT_CONFIG_KEY_${first + 1}`]: key,
    [`GIT_CONFIG_VALUE_${first + 1}`]: `!f() { printf 'username=x-access-token\\npassword=%s\\n' "$${TOKEN_VARIABLE}"; }; f`,
  };
}
