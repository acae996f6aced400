import { newestCommits } from "../../repo/history/commits.js";
import type { HistoryContext } from "../../repo/history/context.js";

const NEW = { commits: 10, files: 50 };

/** Such a project has no history or habits to go by, so what its files say is taken as it stands. */
export async function isSmallAndNew(context: HistoryContext): Promise<boolean> {
  const { repo } = context;
  if ((await repo.files()).length >= NEW.files) return false;
  const history = await repo.history();
  if (history !== "full") return history === "none";
  return (await newestCommits(context, NEW.commits)).length < NEW.commits;
}
