import { groupBy, unique } from "../../domain/collections.js";
import type { Observation } from "../../domain/finding.js";
import { count, listSome } from "../../domain/text.js";
import { folderOf, nameOf } from "../../domain/paths.js";
import { isFixture } from "../project-files.js";
import { nearestFolder, type Tree } from "../tree.js";
import { asEvidence, type Assess } from "./assessment.js";
import { hiddenComments } from "./hidden-comments.js";
import { skillFileFaults } from "./skill-file.js";

const UNDER_A_ROOT = /^((?:.*?\/)??\.?skills)\/([^/]+)\//;
// Elsewhere a folder called skills may be ordinary code, so it must hold a SKILL.md to count.
const KNOWN_ROOT = /^skills$|(?:^|\/)(?:\.skills|\.(?:claude|codex|agents?|github)\/skills)$/;
const SUBFOLDERS = ["scripts", "references", "assets"];

export const agentSkills: Assess = async (tree) => {
  const skills = [];
  for (const [folder, files] of findSkills(tree)) skills.push(await inspect(tree, folder, files));
  if (skills.length === 0) {
    return {
      score: 0,
      summary: "There are no agent skills.",
      evidence: [],
      nextStep: "Write down a task that agents repeat here as .claude/skills/<name>/SKILL.md.",
    };
  }
  const sound = skills.filter(({ faults }) => faults.length === 0);
  const hidden = skills.flatMap((skill) => skill.hidden);
  const faults = [...hidden, ...skills.flatMap((skill) => skill.faults)];
  const flagged = hidden.length > 0 ? `, with ${count(hidden.length, "hidden comment")}` : "";
  const [first] = faults;
  return {
    score: scoreOf(sound.length / skills.length, hidden.length > 0),
    summary: `${sound.length} of ${count(skills.length, "skill")} well formed${flagged}.`,
    evidence: [
      ...faults.map(asEvidence),
      ...sound.map(({ path }) => ({ path, message: "Well formed." })),
    ],
    nextStep: first ? `In ${first.path}: ${first.remedy}` : null,
    faults,
  };
};

function scoreOf(soundShare: number, hasHidden: boolean): number {
  if (soundShare === 0) return 0.2;
  if (hasHidden) return 0.3 + 0.2 * soundShare;
  return soundShare === 1 ? 1 : 0.5 + 0.3 * soundShare;
}

/** Each skill's folder and files. A folder that only groups skills is not one itself. */
function findSkills({ files, inScope }: Tree): Map<string, string[]> {
  const candidates = files.filter((path) => {
    const root = UNDER_A_ROOT.exec(path)?.[1];
    return root !== undefined && !isFixture(`${root}/`) && inScope(path);
  });
  const written = new Set(candidates.filter((path) => nameOf(path) === "SKILL.md").map(folderOf));
  const childOf = (path: string): string => UNDER_A_ROOT.exec(path)?.[0].slice(0, -1) ?? "";
  const inUse = new Set([...written].map((folder) => childOf(`${folder}/`)));
  const skills = groupBy(candidates, (path) => {
    const child = childOf(path);
    const isUnwritten = !inUse.has(child) && KNOWN_ROOT.test(folderOf(child));
    return isUnwritten ? child : nearestFolder(path, written);
  });
  skills.delete("");
  return skills;
}

async function inspect(
  { read }: Tree,
  folder: string,
  files: string[],
): Promise<{ path: string; faults: Observation[]; hidden: Observation[] }> {
  const path = `${folder}/SKILL.md`;
  const text = files.includes(path) ? read(path) : undefined;
  const fault = (subject: string, message: string, remedy: string): Observation[] => [
    { subject, kind: "invalid-skill", path: text === undefined ? folder : path, message, remedy },
  ];
  if (text === undefined) {
    const message = "This skill's folder has no readable SKILL.md.";
    return { path, hidden: [], faults: fault("file", message, "Add one, or remove the folder.") };
  }
  const others = unique(
    files.flatMap((file) => /^([^/]+)\//.exec(file.slice(folder.length + 1))?.[1] ?? []),
  ).filter((name) => !SUBFOLDERS.includes(name));
  const misplaced = fault(
    "folders",
    `This skill has files in ${listSome(others.map((name) => `${name}/`))}.`,
    "Keep a skill's other files in scripts/, references/ or assets/.",
  );
  return {
    path,
    faults: [...(await skillFileFaults(path, text)), ...(others.length > 0 ? misplaced : [])],
    hidden: await hiddenComments(path, text),
  };
}
