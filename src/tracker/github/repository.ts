import { isObject } from "../../domain/json.js";
import { readableText } from "../../domain/text.js";
import type { Client } from "../client.js";
import { ABSENT, TrackerError, unlessRefused, unreadableReply } from "../errors.js";
import { text } from "../fields.js";
import { type Position, POSITIONS, type Repository } from "../tracker.js";

export async function readRepository(client: Client, webUrl?: string): Promise<Repository> {
  const reply = await unlessRefused(client.octokit.repos.get({ ...client.repo }), ...ABSENT);
  const data: unknown = reply ? reply.data : {};
  if (!isObject(data)) throw unreadableReply("a repository");
  const site = webUrl?.trim().replace(/\/$/, "") || client.webUrl;
  return {
    url: text(data.html_url) ?? `${site}/${client.repository}`,
    defaultBranch: text(data.default_branch),
    isPrivate: typeof data.private === "boolean" ? data.private : undefined,
    hasIssues: data.has_issues !== false,
  };
}

export async function compare(
  { octokit, repo }: Client,
  base: string,
  head: string,
): Promise<Position | undefined> {
  // A second page leaves out the list of changed files, which can run to megabytes.
  const asked = { ...repo, basehead: `${base}...${head}`, per_page: 1, page: 2 };
  const reply = await unlessRefused(octokit.repos.compareCommitsWithBasehead(asked));
  return POSITIONS.find((position) => position === reply?.data.status);
}

export async function fileAt(
  { octokit, repository }: Client,
  path: string,
  commit: string,
): Promise<string | null | undefined> {
  const route = `GET /repos/${repository}/contents/${urlPath(path)}`;
  try {
    const data: unknown = (await octokit.request(route, { ref: commit })).data;
    if (!isObject(data) || data.encoding !== "base64") return undefined;
    return readableText(Buffer.from(String(data.content), "base64"));
  } catch (error) {
    if (!(error instanceof TrackerError) || error.fault !== "refused") throw error;
    return error.status === 404 ? null : undefined;
  }
}

/** A path as part of a URL that is safe inside a Markdown link too. */
export function urlPath(path: string): string {
  const wellFormed = Buffer.from(path).toString();
  return encodeURIComponent(wellFormed)
    .replaceAll("%2F", "/")
    .replace(/[!'()*]/g, (char) => `%${char.charCodeAt(0).toString(16).toUpperCase()}`);
}
