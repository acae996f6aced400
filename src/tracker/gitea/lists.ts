import { isObject } from "../../domain/json.js";
import type { Client } from "../client.js";
import { unreadableReply } from "../errors.js";

export const PAGE_SIZE = "50";
const MOST_PAGES = 200;

/** All of a list that comes with no `next` link. An administrator sets the size of a page, so only an empty one is the last. */
export async function everyItem(client: Client, path: string): Promise<Record<string, unknown>[]> {
  const all: Record<string, unknown>[] = [];
  for (let page = 1; page <= MOST_PAGES; page++) {
    const route = `GET ${path}?limit=${PAGE_SIZE}&page=${page}`;
    const items: unknown = (await client.octokit.request(route)).data ?? [];
    if (!Array.isArray(items)) throw unreadableReply("a list");
    if (items.length === 0) return all;
    all.push(...items.filter(isObject));
  }
  throw unreadableReply("a list with an end");
}
