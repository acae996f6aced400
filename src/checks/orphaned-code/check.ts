import type { Observation } from "../../domain/finding.js";
import { type Doubt, type Gap, ran } from "../../domain/outcome.js";
import { count } from "../../domain/text.js";
import { checkScope, fileKinds, NOT_MAINTAINED } from "../../repo/file-kinds.js";
import { shortHash } from "../../repo/history.js";
import { samplingNote } from "../../repo/history/checkpoints.js";
import { UNCOMMITTED } from "../../repo/history/context.js";
import { readLog } from "../../repo/history/read-log.js";
import type { Check } from "../check.js";
import { copySign } from "../shared/copied-code.js";
import { noSubjects, readOrNote, withoutHistory } from "../shared/coverage.js";
import { commentedUses } from "./commented-uses.js";
import { type Usage, whyFileKept, whyFolderKept, whyKept, whyKnown } from "./kept.js";
import { lastUsers } from "./last-users.js";
import { toolSign } from "./tool-settings.js";
import { findUnnamed, lineOf, sourcesIn } from "./unnamed.js";

export const check: Check = async (context) => {
  const { repo, rule } = context;
  const isOurs = checkScope(repo, rule, [...NOT_MAINTAINED, "test", "example"]);
  const sources = await sourcesIn(repo);
  const ours = sources.filter((path) => isOurs(path));
  if (ours.length === 0)
    return noSubjects(rule, "TypeScript, JavaScript, Python or Go source files");
  const history = await repo.history();
  if (history !== "full") return withoutHistory(history, "Whether code has lost its users");

  const gaps: Gap[] = [];
  const [unnamed, log] = await Promise.all([
    findUnnamed(context, sources, isOurs, gaps),
    readLog(context),
  ]);
  const notes = [`Read ${count(ours.length, "source file")}.`];
  if (unnamed.names.length + unnamed.files.length === 0) return ran([], { gaps, notes });
  const unreadable = gaps[0] && `${gaps[0].path} could not be read, and may use it.`;
  const losses = await lastUsers(context, unnamed, gaps);

  const definitions = new Map(unnamed.names.map((definition) => [definition.name, definition]));
  const lost = new Set(losses.map(({ key }) => key));
  const whyCopy = await repo.shared(copySign);
  const whyTool = await toolSign(repo);
  const commented = commentedUses(
    losses.filter(({ key }) => !definitions.has(key)),
    unnamed.contents,
  );
  const usage: Usage = {
    isUnused: (name) => definitions.has(name),
    wasNeverUsed: (name) => definitions.has(name) && !lost.has(name),
  };
  const observations: Observation[] = [];
  const doubtful: Doubt[] = [];
  for (const loss of losses) {
    const definition = definitions.get(loss.key);
    const path = definition?.path ?? loss.key;
    const line = definition && !lost.has(path) ? lineOf(context, definition) : undefined;
    if (definition && line === undefined) continue;
    const when = loss.commit === UNCOMMITTED ? "an uncommitted change" : shortHash(loss.commit);
    const message = `${definition?.name ?? "This file"} lost its last user in ${when}, and no code names it now.`;
    const text = readOrNote(repo, path, []) ?? "";
    const why =
      unreadable ??
      (loss.isReached
        ? undefined
        : `No import in ${loss.path} led here, so it may have used something else of this name.`) ??
      (line ? whyKept(text, line, usage, unnamed.isRun(path)) : whyFileKept(path, text)) ??
      (commented.has(path)
        ? `${commented.get(path)} still has a use of it, commented out.`
        : undefined) ??
      whyKnown(text, line, loss.textInUse) ??
      whyFolderKept(path) ??
      (fileKinds(repo).isAny(loss.path, ["example"])
        ? "An example used it, so it may be meant for the project's users."
        : undefined) ??
      whyCopy(path, text) ??
      whyTool(path, definition?.isExported !== false) ??
      (definition?.isExported === false ? undefined : unnamed.whyReachable(path, !definition));
    if (why) doubtful.push({ path, line, message, why });
    else {
      observations.push({
        subject: definition?.name ?? "the file",
        kind: definition ? "orphaned-name" : "orphaned-file",
        path,
        line,
        message,
        evidence: `Until ${when}, ${loss.path} had: ${loss.value}`,
        remedy: "Delete it, or restore its use if that was removed by mistake.",
      });
    }
  }
  observations.sort(
    (a, b) => (a.path ?? "").localeCompare(b.path ?? "") || (a.line ?? 0) - (b.line ?? 0),
  );
  return ran(observations, {
    gaps,
    doubtful,
    notes: notes.concat(samplingNote(log.mainline, "former users") ?? []),
  });
};
