import { isObject } from "../domain/json.js";
import { type Client, connect, type ConnectOptions } from "./client.js";
import { ABSENT, unlessRefused } from "./errors.js";
import { giteaTracker } from "./gitea/tracker.js";
import { githubTracker } from "./github/tracker.js";
import type { Tracker } from "./tracker.js";

/** The tracker that the environment or the remote names. */
export async function connectTracker(options: ConnectOptions): Promise<Tracker> {
  const client = await connect(options);
  return (await isGitea(client)) ? giteaTracker(client) : githubTracker(client);
}

async function isGitea({ server, octokit }: Client): Promise<boolean> {
  if (server !== "Gitea") return false;
  const data: unknown = (await unlessRefused(octokit.request("GET /version"), ...ABSENT))?.data;
  return isObject(data) && typeof data.version === "string";
}
