import { posix } from "node:path";
import { once } from "../domain/collections.js";
import { isWithin } from "../domain/globs.js";
import { secretMasker } from "../domain/secrets.js";
import { listSome, readableText } from "../domain/text.js";
import { UnreadableFile } from "../repo/file-bytes.js";
import type { Repo } from "../repo/repo.js";

/** Something that the agent asked for or claimed, and why it does not stand. The agent is told. */
export class Refusal extends Error {
  override readonly name = "Refusal";
}

const CREDENTIAL_FILE =
  /(?:^|\/)(?:\.env(?:\.[^/]*)?|\.netrc|\.pgpass|\.git-credentials|id_(?:rsa|dsa|ecdsa|ed25519)|[^/]*\.(?:p12|pfx|jks|keystore))$/i;
const SAMPLE_FILE = /\.(?:example|sample|template|dist|defaults|schema)$/i;

/** Files that exist to hold credentials are withheld even where git does not ignore them. */
function isCredentialFile(path: string): boolean {
  return CREDENTIAL_FILE.test(path) && !SAMPLE_FILE.test(path);
}

/** The part of a repository that the agent may see. Its tools and the verifier read through nothing else. */
export class View {
  readonly repo: Repo;
  readonly mask: (text: string) => string;

  constructor(repo: Repo, env: NodeJS.ProcessEnv) {
    this.repo = repo;
    this.mask = secretMasker(env);
  }

  readonly files = once(
    async (): Promise<ReadonlySet<string>> =>
      new Set((await this.repo.files()).filter((path) => !isCredentialFile(path))),
  );

  /** One line of JSON. Each string is masked first, since escaped quotes would hide a secret from the masker. */
  maskedJson(data: unknown): string {
    return JSON.stringify(data, (_, value: unknown) =>
      typeof value === "string" ? this.mask(value) : value,
    );
  }

  /** Those of `paths`, which need not exist now, that the agent may not see. */
  async withheld(paths: readonly string[]): Promise<Set<string>> {
    return new Set([...(await this.repo.ignored(paths)), ...paths.filter(isCredentialFile)]);
  }

  /** A path as the agent gave it, made a path from the root with links followed. It need not exist. */
  async resolve(given: string): Promise<string> {
    const plain = given.replaceAll("\\", "/");
    const spellings = [given, plain.normalize("NFC"), plain.normalize("NFD")];
    const spelt = spellings.find((spelling) => this.repo.kindOf(spelling)) ?? plain;
    const inside = spelt.includes("\0") ? undefined : this.repo.inside(spelt);
    const path = inside === undefined ? undefined : this.#followLinks(inside);
    if (path === undefined)
      throw new Refusal(`${given} leads outside the repository. Give paths from its root.`);
    if ((await this.files()).has(path) || (await this.isFolder(path))) return path;
    const asked = this.repo.kindOf(path) === "folder" ? `${path}/` : path;
    if (/(?:^|\/)\.git(?:\/|$)/i.test(path) || (await this.withheld([asked])).size > 0) {
      throw new Refusal(`${given} is ignored by git or may hold credentials, so it is not read.`);
    }
    return path;
  }

  async isFolder(path: string): Promise<boolean> {
    return path === "" || (await this.repo.folders()).has(path);
  }

  /** The file at a resolved path, or all those under it. */
  async filesAt(path: string): Promise<string[]> {
    return [...(await this.files())].filter((file) => path === "" || isWithin(file, path));
  }

  /** The text of the file at a resolved path, not yet masked. */
  async text(path: string): Promise<string> {
    if (await this.isFolder(path)) throw new Refusal(`${path || "."} is a folder, not a file.`);
    if (!(await this.files()).has(path)) throw await this.noSuchFile(path);
    const text = this.textOf(path);
    if (text === undefined) throw new Refusal(`${path} is not a text file.`);
    return text;
  }

  /** The refusal of a path that is not there, with the files that it may stand for. */
  async noSuchFile(path: string): Promise<Refusal> {
    const name = `/${posix.basename(path).replace(/:[\d:-]+$/, "")}`.toLowerCase();
    const alike = [...(await this.files())].filter((f) => `/${f}`.toLowerCase().endsWith(name));
    const hint = alike.length > 0 ? ` Of that name there is ${listSome(alike, 3)}.` : "";
    return new Refusal(`There is no file ${path}.${hint}`);
  }

  /** The text of one of `files`. Undefined for a binary file, and for a link, whose target is listed in its own right. */
  textOf(path: string): string | undefined {
    try {
      const bytes = this.repo.realPath(path) === path ? this.repo.bytes(path) : undefined;
      const text = bytes && readableText(bytes);
      return text?.includes("\0") ? undefined : text;
    } catch (error) {
      throw error instanceof UnreadableFile ? new Refusal(error.message) : error;
    }
  }

  /** As `textOf`, and undefined too for a file that cannot be read. */
  textIfReadable(path: string): string | undefined {
    try {
      return this.textOf(path);
    } catch (error) {
      if (error instanceof Refusal) return undefined;
      throw error;
    }
  }

  #followLinks(path: string): string | undefined {
    let [present, absent] = [path, ""];
    while (present !== "" && !this.repo.kindOf(present)) {
      absent = posix.join(posix.basename(present), absent);
      present = present.slice(0, Math.max(0, present.lastIndexOf("/")));
    }
    const real = this.repo.realPath(present);
    return real === undefined ? undefined : [real, absent].filter(Boolean).join("/");
  }
}
