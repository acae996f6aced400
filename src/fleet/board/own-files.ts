import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../../domain/errors.js";
import { isOurPage } from "../../report/html/page.js";
import { isOurCsv } from "./csv.js";

/** The board may share its folder with other files, and must not write over one. */
export function assertOwnFiles(out: string, paths: readonly string[]): void {
  const foreign = paths
    .map((path) => join(out, path))
    .find((file) => existsSync(file) && !isOurs(file));
  if (foreign === undefined) return;
  throw new InputError(
    `${foreign} was not made by harness-gc, and the board would replace it.`,
    "Move it away, or keep the fleet's results in a folder of their own.",
  );
}

/** A system whose results were deleted must not leave its source lines on show. */
export function removeOtherPages(out: string, wanted: readonly string[]): void {
  for (const name of readdirSync(join(out, "systems"))) {
    const file = join(out, "systems", name);
    const isSpare = name.endsWith(".html") && !wanted.includes(`systems/${name}`);
    if (isSpare && isOurs(file)) rmSync(file);
  }
}

function isOurs(file: string): boolean {
  return (file.endsWith(".csv") ? isOurCsv : isOurPage)(readFileSync(file, "utf8"));
}
