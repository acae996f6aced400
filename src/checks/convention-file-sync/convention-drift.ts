import type { Observation } from "../../domain/finding.js";
import { clip, listSome } from "../../domain/text.js";
import { shortHash } from "../../repo/history.js";
import { keywords, plainWords, shareHeld } from "../shared/wording.js";
import {
  allWords,
  type Guideline,
  likeness,
  nameKey,
  type Passage,
  passageWith,
} from "./guidance.js";
import type { PastGuideline } from "./past-guidance.js";

/** One assistant's convention file, or folder of them. */
export interface Copy {
  path: string;
  passages: Passage[];
}

const REWORDED = 0.5;
const RENAMED = 0.8;

/** What a copy lacks of HARNESS.md. What it may only have reworded is a lead. */
export function lacking(
  { path, passages }: Copy,
  guidelines: Guideline[],
  harnessPath: string,
): { observations: Observation[]; leads: string[] } {
  const unmatched = guidelines.filter((guideline) => !passageWith(passages, guideline));
  // A file that copies the rest word for word is not given to rewording.
  const bar = unmatched.length * 4 <= guidelines.length ? RENAMED : REWORDED;
  const absent = unmatched.filter((guideline) => likeness(passages, guideline) < bar);
  const whole = allWords(passages);
  const leads = guidelines
    .filter(
      (guideline) => !absent.includes(guideline) && !whole.includes(plainWords(guideline.text)),
    )
    .map((guideline) => `${path} may have the ${describe(guideline)} in other words.`);

  const holdsNone = absent.length === guidelines.length && absent.length > 0;
  if (
    holdsNone &&
    passages.some(({ words }) =>
      /\b(?:see|read|follow|refer to) (?:\S+ ){0,6}harness md\b|^harness md$/.test(words),
    )
  ) {
    return {
      observations: [],
      leads: [`${path} refers to ${harnessPath} and repeats none of it.`],
    };
  }
  const remedy = `Copy it from ${harnessPath}, or generate ${path} again.`;
  if (holdsNone && absent.length > 3) {
    const message = `${path} has none of the ${absent.length} conventions and constraints of ${harnessPath}.`;
    const evidence = `It lacks ${listSome(absent.map(describe))}.`;
    return {
      observations: [
        { subject: "lacks all", kind: "missing-guideline", path, message, evidence, remedy },
      ],
      leads,
    };
  }
  const observations = absent.map((guideline) => ({
    subject: `lacks ${keyOf(guideline)}`,
    kind: "missing-guideline",
    path,
    message: `${path} lacks the ${describe(guideline)}.`,
    evidence: `${harnessPath}:${guideline.line} has it; no passage here has its name or most of its words.`,
    remedy,
  }));
  return { observations, leads };
}

/** What a copy still says that HARNESS.md has dropped or reworded. */
export function outdated(
  { passages }: Copy,
  guidelines: Guideline[],
  past: PastGuideline[],
  harnessPath: string,
): Observation[] {
  const whole = allWords(passages);
  const holds = ({ text }: Guideline): boolean => whole.includes(` ${plainWords(text)} `);
  const found = new Map<string, Observation>();
  for (const old of past) {
    const passage = passageWith(passages, old);
    if (!passage || found.has(keyOf(old))) continue;
    const current = guidelines.find((guideline) => keyOf(guideline) === keyOf(old));
    const livesOn = (guideline: Guideline): boolean =>
      shareHeld(keywords(old.text), keywords(guideline.text)) >= RENAMED &&
      (old.name !== undefined || holds(guideline));
    if (current ? !holds(old) || holds(current) : guidelines.some(livesOn)) continue;
    found.set(keyOf(old), {
      subject: `${current ? "outdated" : "dropped"} ${keyOf(old)}`,
      kind: current ? "outdated-guideline" : "dropped-guideline",
      path: passage.path,
      line: passage.line,
      message: current
        ? `This is an earlier wording of the ${describe(old)}.`
        : `This still carries the ${describe(old)}, which ${harnessPath} no longer has.`,
      evidence: `${harnessPath} had it so at commit ${shortHash(old.commit)}.`,
      remedy: current ? `Copy it again from ${harnessPath}:${current.line}.` : "Remove it.",
    });
  }
  return [...found.values()];
}

function keyOf({ name, text }: Guideline): string {
  return name === undefined ? plainWords(text) : nameKey(name);
}

function describe({ sort, name, text }: Guideline): string {
  return `${sort} "${clip(name ?? text, 80)}"`;
}
