import { digest } from "../state/home.js";

/** One entry of a fleet file. */
export interface System {
  name: string;
  /** Its name in file names. */
  id: string;
  /** Its `repo` or `path`, as written. */
  source: string;
  organisation?: string;
  /** `github`: an `owner/name`. `url`: anything that git can clone. `folder`: an absolute path. */
  place: { github: string } | { url: string } | { folder: string };
}

/** Shard `index` of `count`, from 1. */
export interface Shard {
  index: number;
  count: number;
}

export const SYSTEM_ID = /^[a-z0-9][a-z0-9_-]{0,79}$/;
const PLAIN_NAME = /^(?!(?:con|prn|aux|nul|com\d|lpt\d)$)[a-z0-9][a-z0-9-]{0,59}$/;

/** A file name that is safe and distinct on every file system. No plain name has the underscore of a changed one. */
export function systemId(name: string): string {
  if (PLAIN_NAME.test(name)) return name;
  const words = name.toLowerCase().match(/[a-z0-9]+/g) ?? ["system"];
  return `${words.join("-").slice(0, 40)}_${digest(JSON.stringify(name)).slice(0, 12)}`;
}

/** It goes by the name alone, so that adding a system moves no other. */
export function isInShard({ name }: Pick<System, "name">, { index, count }: Shard): boolean {
  return Number.parseInt(digest(name).slice(0, 12), 16) % count === index - 1;
}
