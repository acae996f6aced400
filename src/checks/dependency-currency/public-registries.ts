import type { Ecosystem } from "./model.js";

/** What OSV's protocol calls each ecosystem. */
export const OSV_ECOSYSTEMS: Record<Ecosystem, string> = {
  npm: "npm",
  python: "PyPI",
  go: "Go",
  cargo: "crates.io",
};

/** Who runs a registry, or a mirror, that is open to all. */
const PUBLIC_OWNERS = new Set([
  "yarnpkg",
  "npmmirror",
  "pypi",
  "python",
  "pytorch",
  "piwheels",
  "crates",
]);

/** Whether a URL in a manifest or a lockfile is that of a public registry. npm's own is known to npm's library. */
export function isPublicRegistry(url: string): boolean {
  const [owner = "", suffix = ""] = URL.parse(url)?.hostname.split(".").slice(-2) ?? [];
  if (owner === "github") return url.endsWith(`/rust-lang/${OSV_ECOSYSTEMS.cargo}-index`);
  return PUBLIC_OWNERS.has(owner) && ["org", "com", "io"].includes(suffix);
}
