import { nameOf } from "../../domain/paths.js";
import type { Repo } from "../../repo/repo.js";
import { readOrNote } from "../../repo/unread.js";

const SETTINGS =
  /^[\w.-]*(?:codegen|orval|gqlgen|openapi-ts|kubb)[\w.-]*\.(?:[cm]?[jt]s|json|ya?ml)$/;

/** Tells why a file with no header that says so may still be generated: a generator's settings name it. */
export async function generatorSign(repo: Repo): Promise<(path: string) => string | undefined> {
  const settings = (await repo.files())
    .filter((path) => SETTINGS.test(nameOf(path)))
    .map((path) => ({ path, text: readOrNote(repo, path, []) ?? "" }));
  return (path) => {
    const ending = path.split("/").slice(-2).join("/");
    const naming = settings.find(({ text }) => text.includes(ending));
    return naming && `${naming.path} names its file, so a tool may write it.`;
  };
}
