import { tableAt, textOf } from "./loose.js";

/** Makes the test of whether a registry is signed in to: by its own URL, or at the host of one of `logins`. */
export function loginTest(logins: string[]): (registry: string) => boolean {
  const hosts = new Set(logins.map((login) => /^(?:(?:\w+:)?\/\/)?([^/]*)/.exec(login)?.[1]));
  return (registry) => {
    const url = URL.parse(registry);
    return !!url && (!!(url.username || url.password) || hosts.has(url.host));
  };
}

/** The addresses for which the lines of an .npmrc hold a credential. */
export function npmLogins(text: string): string[] {
  const line = /^[ \t]*"?(\/\/\S+):(?:_auth|_password|certfile)/gm;
  return [...text.matchAll(line)].map(([, address = ""]) => address);
}

/** The same for the settings of a .yarnrc.yml. */
export function yarnLogins(settings: Record<string, unknown>): string[] {
  const servers: [string | undefined, unknown][] = [
    [textOf(settings.npmRegistryServer), settings],
    ...Object.entries(tableAt(settings, "npmRegistries")),
  ];
  return servers.flatMap(([url, entry]) => {
    const { npmAuthToken, npmAuthIdent } = tableAt(entry);
    return url && (npmAuthToken || npmAuthIdent) ? [url] : [];
  });
}

export function netrcLogins(text: string): string[] {
  const words = text.replace(/^[ \t]*#.*/gm, "").split(/\s+/);
  return words.filter((_, at) => words[at - 1] === "machine");
}
