import { isWithin } from "../../domain/globs.js";
import { clip, foldSpace } from "../../domain/text.js";
import type { Claim } from "../answer.js";
import { matchingGlob } from "../patterns.js";
import { Refusal, type View } from "../view.js";
import { hasPhrase } from "./quote.js";

const SUBMODULE = "160000";

export type Absence = NonNullable<Claim["missing"]>;

/** Gives the absence in its plain spelling, or refuses. `place` is the finding's own file, which may well name what is gone. */
export async function proveAbsent(view: View, missing: Absence, place: string): Promise<Absence> {
  const path = await view.resolve(missing.path);
  for (const [module, mode] of await view.repo.tracked()) {
    if (mode === SUBMODULE && isWithin(path, module)) {
      throw new Refusal(`${module} is a submodule, which is not read.`);
    }
  }
  const text = foldSpace(missing.text ?? "");
  const isGlob = /[*?{]/.test(path) && !view.repo.kindOf(path);
  const files = isGlob ? matchingGlob(await view.files(), path) : await view.filesAt(path);

  if (text === "") {
    const present = view.repo.kindOf(path) ? path || "." : files[0];
    if (present !== undefined) throw new Refusal(`It is not missing: ${present} exists.`);
    return { path };
  }
  // Any text is absent from a mistyped path, or from a picture.
  if (files.length === 0) {
    const { message } = await view.noSuchFile(path);
    throw new Refusal(`${message} If the path itself is what is missing, leave out \`text\`.`);
  }
  if (!files.some((file) => view.textOf(file) !== undefined)) {
    throw new Refusal(`${path || "."} holds no text to look in.`);
  }
  const holder = files
    .filter((file) => file === path || file !== place)
    .find((file) => hasPhrase(view.textOf(file) ?? "", text));
  if (holder) throw new Refusal(`It is not missing: ${holder} has "${clip(text, 100)}".`);
  return { path: path || ".", text };
}

export function describeAbsence({ path, text }: Absence): string {
  if (text === undefined) return `${path} does not exist.`;
  return `"${clip(text, 200)}" does not occur in ${path === "." ? "the repository" : path}.`;
}
