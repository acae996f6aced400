import { isRootReadme } from "../../../repo/document-kinds.js";
import type { Evidence } from "../claim-kind.js";
import type { Claim } from "../claim.js";
import { OTHER_PROGRAM } from "../read/arguments.js";
import { projectOf } from "./project.js";
import { sentenceOf } from "./wording.js";

/** A flag that stands alone in a program's README, where neither its sentence nor a command gives it to another. */
export function isOfOwnProgram(claim: Claim, evidence: Evidence): boolean {
  const { programs, dependencies } = projectOf(evidence);
  if (!isRootReadme(claim.document.path) || programs.size === 0) return false;
  const { whole, before } = sentenceOf(claim.setting());
  // "Push with `--force`" tells of some other work.
  if (/ with X?$/.test(before) && !/\b(run|start|call|invoke|launch)/i.test(before)) return false;
  const others = (whole.match(/[\w-]+/g) ?? [])
    .slice(1)
    .filter(
      (word) =>
        !programs.has(word.toLowerCase()) &&
        (/^[A-Z]/.test(word) || OTHER_PROGRAM.test(word) || dependencies.includes(word)),
    );
  const commands = (evidence.tree.read(claim.document.path, []) ?? "").match(
    new RegExp(`[^\`\n]*\\w ${claim.name}\\b`, "g"),
  );
  // The flag's own span is one of the words.
  return (
    others.length <= (whole.startsWith("X") ? 0 : 1) &&
    (commands ?? []).every((command) => [...programs].some((own) => command.includes(own)))
  );
}
