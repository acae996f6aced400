import type { Client } from "../client.js";
import { TrackerError, unlessRefused } from "../errors.js";

export async function tokenUser({ octokit }: Client): Promise<string | undefined> {
  const reply = await unlessRefused(octokit.users.getAuthenticated());
  return reply?.data.login?.toLowerCase();
}

/** The token's app, as `name[bot]`. REST has no way to ask, so this is the one GraphQL query. */
export async function tokenApp({ octokit }: Client): Promise<string | undefined> {
  try {
    const { viewer } = await octokit.graphql<{ viewer: { login: string } }>("{ viewer { login } }");
    return viewer.login.toLowerCase().replace(/(\[bot\])?$/, "[bot]");
  } catch (error) {
    if (error instanceof TrackerError && error.fault !== "refused") throw error;
    return undefined;
  }
}

export async function isCollaborator(
  { octokit, repo }: Client,
  username: string,
): Promise<boolean | undefined> {
  const asked = octokit.repos.getCollaboratorPermissionLevel({ ...repo, username });
  const level = (await unlessRefused(asked))?.data;
  if (!level?.permission) return undefined;
  return ["admin", "write"].includes(level.permission) || level.role_name === "triage";
}

export async function canAssign({ octokit, repo }: Client, assignee: string): Promise<boolean> {
  return Boolean(await unlessRefused(octokit.issues.checkUserCanBeAssigned({ ...repo, assignee })));
}
