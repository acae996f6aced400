import { posix } from "node:path";
import type { Candidate } from "../candidate.js";
import type { Claim } from "../claim.js";
import { isUnder, type Tree } from "../tree.js";
import type { Address } from "./addresses.js";

export type Repair = Pick<Candidate, "replacement" | "alsoReplace">;

/** The link as it would be written for the file at `place`, in the same style and with the same anchor. */
export function relinked(address: Address, place: string, tree: Tree): Repair {
  const replacement = address.route ? rerouted(address, place) : repathed(address, place);
  if (replacement === undefined) return {};
  const bare = (text: string): string => text.replace(/\/?([?#].*)?$/, "");
  const relabel = (label: string): string => {
    if (label === bare(address.claim.text)) return bare(replacement);
    if (label === address.path) return place;
    const isEnding = /[./]/.test(label) && address.path.endsWith(`/${label}`);
    return isEnding ? place.split("/").slice(-label.split("/").length).join("/") : label;
  };
  return withLabel(address.claim, replacement, relabel, tree);
}

/** A new address for a link whose text is still right. */
export function readdressed(claim: Claim, replacement: string, tree: Tree): Repair {
  return withLabel(claim, replacement, (label) => label, tree);
}

/** A new address for a link, and the text that `relabel` gives it, so that an old name is not left showing. */
export function withLabel(
  claim: Claim,
  replacement: string,
  relabel: (label: string) => string,
  tree: Tree,
): Repair {
  const line = tree.read(claim.document.path, [])?.split("\n")[claim.line - 1] ?? "";
  const links = [...line.matchAll(/\[([`*]{0,3})([^[\]]{1,300}?)(\/?[`*]{0,3}\]\()/g)];
  const alsoReplace = links
    .filter(({ 0: whole, index }) => line.startsWith(claim.text, index + whole.length))
    .map(([, opener, label = "", closer]): [string, string] => [
      `${opener}${label}${closer}${claim.text}`,
      `${opener}${relabel(label)}${closer}${replacement}`,
    ]);
  return { replacement, alsoReplace };
}

function repathed({ claim: { text }, base, prefix }: Address, place: string): string | undefined {
  const start = prefix || (text.startsWith("/") ? "/" : "");
  if (start !== "" && !isUnder(place, base)) return undefined;
  const [, written = "", suffix = ""] =
    /^([^?#]*?)((?:\/badge\.svg|(?<=\.ya?ml)\.svg|\/)?(?::[\d-]+)?(?:[?#].*)?)$/.exec(
      text.slice(start.length),
    ) ?? [];
  const escape = (char: string): string => `%${char.charCodeAt(0).toString(16).toUpperCase()}`;
  const spelled = dotted(written, posix.relative(`/${base}`, `/${place}`) || ".");
  // The forge reads `:12` as part of the file's name.
  const after = suffix.replace(/^:(\d+)$/, "#L$1").replace(/^:(\d+)-(\d+)$/, "#L$1-L$2");
  return start + spelled.replace(/[ %()<>#?"']/g, escape) + after;
}

function rerouted({ claim: { text }, route, path }: Address, place: string): string | undefined {
  if (!route?.isAbsolute) return undefined;
  const [[old], [now]] = [route.routes.routesOf(path), route.routes.routesOf(place)];
  // The site's spelling of a name with capitals or an ordering number is not known.
  const isPlain = old && now && place.includes(now) && text.includes(`/${old}`);
  const at = isPlain ? text.replace(/[?#].*/, "").lastIndexOf(`/${old}`) + 1 : 0;
  return isPlain ? text.slice(0, at) + now + text.slice(at + old.length) : undefined;
}

/** A path that is no link as it would be written for `place`, from `base`. Undefined where that takes quoting. */
export function respelled(
  claim: Claim<{ isPage?: boolean }>,
  base: string,
  place: string,
): string | undefined {
  const { text, name } = claim;
  const [, prefix = "", written = "", suffix = ""] = /^(\/)?(.*?)(\/?)$/.exec(text) ?? [];
  const relative = posix.relative(`/${base}`, `/${place}`);
  const staysRelative = claim.folder !== undefined || /^\.\.?\//.test(name) || isUnder(place, base);
  const spelled = dotted(written, staysRelative ? relative : place);
  if (/[^\p{L}\p{N}_.@+/-]/u.test(spelled) && (claim.inCommand || spelled.includes("`")))
    return undefined;
  if (claim.isPage)
    return relative.endsWith(".rst") ? prefix + relative.slice(0, -".rst".length) : undefined;
  return prefix + (text.includes("\\") ? spelled.replaceAll("/", "\\") : spelled) + suffix;
}

function dotted(written: string, path: string): string {
  return written.startsWith("./") && !path.startsWith("../") ? `./${path}` : path;
}
