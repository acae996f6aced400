import { InputError } from "../domain/errors.js";

// A proxy cannot reach this machine's own servers.
const OWN_HOSTS = "localhost,127.0.0.1,[::1]";

/** A `fetch` that honours HTTPS_PROXY, HTTP_PROXY and NO_PROXY, which Node's own ignores. It loads nothing unless a proxy is set. */
export async function proxiedFetch(env: NodeJS.ProcessEnv): Promise<typeof fetch> {
  const [httpProxy, httpsProxy] = [proxyUrl(env, "HTTP_PROXY"), proxyUrl(env, "HTTPS_PROXY")];
  const bypassed = setting(env, "NO_PROXY");
  if ((!httpProxy && !httpsProxy) || bypassed === "*") return fetch;
  const undici = await import("undici");
  const dispatcher = new undici.EnvHttpProxyAgent({
    httpProxy,
    httpsProxy,
    noProxy: `${bypassed},${OWN_HOSTS}`,
    // Most proxies open tunnels to port 443 only.
    proxyTunnel: false,
  });
  const send = undici.fetch as (url: unknown, init: object) => Promise<unknown>;
  return (url, init) => send(url, { ...init, dispatcher }) as Promise<Response>;
}

function setting(env: NodeJS.ProcessEnv, name: string): string {
  return (env[name.toLowerCase()] || env[name] || "").trim();
}

function proxyUrl(env: NodeJS.ProcessEnv, name: string): string {
  const value = setting(env, name);
  const url = value.includes("://") ? value : value && `http://${value}`;
  if (!url || /^https?:$/.test(URL.parse(url)?.protocol ?? "")) return url;
  // The value is not quoted, since it may hold a password.
  throw new InputError(
    `${name} is not an http or https address.`,
    "Write it like http://proxy.example.com:3128.",
  );
}
