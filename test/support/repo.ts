import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

/** Contents by path. `null` deletes; a text that starts with `#!` is made executable. */
export type Files = Record<string, string | Uint8Array | null>;

export function tempFolder() {
  return mkdtempSync(join(tmpdir(), "t-"));
}

export class TestRepo {
  constructor(readonly root = tempFolder()) {}

  path(file: string) {
    return join(this.root, file);
  }

  read(file: string) {
    return readFileSync(this.path(file), "utf8");
  }

  has(file: string) {
    return existsSync(this.path(file));
  }

  write(files: Files) {
    for (const [file, content] of Object.entries(files)) {
      if (content === null) {
        rmSync(this.path(file), { recursive: true });
        continue;
      }
      mkdirSync(dirname(this.path(file)), { recursive: true });
      const isScript = typeof content === "string" && content.startsWith("#!");
      writeFileSync(this.path(file), content, { mode: isScript ? 0o755 : 0o644 });
    }
    return this;
  }

  git(...args: string[]) {
    return execFileSync("git", args, { cwd: this.root, encoding: "utf8", stdio: "pipe" }).trimEnd();
  }

  /** Writes `files` and commits the whole tree. `date` is a day or an ISO time. */
  commit(files: Files = {}, { date = "2026-01-01", message = "Change files" } = {}) {
    this.write(files).git("add", "-A");
    const time = date.includes("T") ? date : `${date}T12:00:00Z`;
    execFileSync("git", ["commit", "-q", "--allow-empty", "-m", message], {
      cwd: this.root,
      env: { ...process.env, GIT_AUTHOR_DATE: time, GIT_COMMITTER_DATE: time },
    });
    return this;
  }

  clone({ shallow = false, partial = false } = {}) {
    if (partial) this.git("config", "uploadpack.allowFilter", "true");
    const flags = [...(shallow ? ["--depth=1"] : []), ...(partial ? ["--filter=blob:none"] : [])];
    const copy = new TestRepo();
    copy.git("clone", "-q", ...flags, `file://${this.root}`, ".");
    return withIdentity(copy);
  }

  /** Deletes the object of `revision:path`. Git then calls it missing, as newer versions do in a partial clone. */
  lose(name: string) {
    const id = this.git("rev-parse", name);
    rmSync(this.path(`.git/objects/${id.slice(0, 2)}/${id.slice(2)}`));
    return this;
  }
}

function withIdentity(repo: TestRepo) {
  const identity = "[user]\n\tname = Test\n\temail = test@example.invalid\n";
  writeFileSync(repo.path(".git/config"), identity, { flag: "a" });
  return repo;
}

/** A real git repository on `main`, with `files` as its first commit. */
export function gitRepo(files: Files = {}, options?: { date?: string }) {
  const repo = new TestRepo();
  repo.git("init", "-q", "-b", "main");
  return withIdentity(repo).commit(files, options);
}

/** A folder that is no git repository. */
export function plainFolder(files: Files = {}) {
  return new TestRepo().write(files);
}

/** A PATH that finds these stand-in programs first. Each value is the body of a bash script. */
export function pathWith(programs: Record<string, string>) {
  const scripts = Object.entries(programs).map(([name, body]) => [
    name,
    `#!/usr/bin/env bash\n${body}\n`,
  ]);
  return `${plainFolder(Object.fromEntries(scripts)).root}:${process.env.PATH}`;
}
