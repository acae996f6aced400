import { posix } from "node:path";
import { withoutPackage } from "../../score/file-kinds.js";

/** The folder of a path; empty for the root. */
export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

/** A folder and each one above it, ending with the root. */
export function foldersUp(folder: string): string[] {
  return folder === "" ? [""] : [folder, ...foldersUp(folderOf(folder))];
}

export function beside(path: string, name: string): string {
  return posix.join(folderOf(path), name);
}

const SAMPLES =
  /^(?:[\w-]*[-_])?(?:fixtures?|test-?data|test_data|mocks|examples?|samples?)_*$|^(?:playgrounds?|templates?|template-.+)$/i;
const VENDORED = /^_?(?:vendor(?:ed)?|third[-_]?party|node_modules|bower_components|\.yarn)$/i;
const TESTS = /^_*(?:tests?|spec|e2e)_*$/i;

function isVendored(path: string): boolean {
  return stepsTo(path).some((step) => VENDORED.test(step));
}

export function isInTests(path: string): boolean {
  return stepsTo(path).some((step) => TESTS.test(step));
}

/** A fixture, an example or someone else's code. `tests/requirements.txt` is none; `tests/app/package.json` is. */
export function isAside(path: string): boolean {
  return (
    isVendored(path) || isInTests(folderOf(path)) || stepsTo(path).some((s) => SAMPLES.test(s))
  );
}

function stepsTo(path: string): string[] {
  return withoutPackage(path).split("/").slice(0, -1);
}
