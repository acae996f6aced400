import { chownSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { once } from "node:events";
import { createServer } from "node:net";
import { join } from "node:path";
import { execa } from "execa";
import { vi } from "vitest";

// Gitea does not run as root.
const ACCOUNT = process.getuid() === 0 ? { uid: 65534, gid: 65534 } : {};

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

const settings = (folder: string, port: number) => `WORK_PATH = ${folder}
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${port}
ROOT_URL = http://127.0.0.1:${port}/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
PATH = ${folder}/gitea.db
SQLITE_JOURNAL_MODE = WAL
[security]
INSTALL_LOCK = true
[api]
MAX_RESPONSE_ITEMS = 10
[cron.update_checker]
ENABLED = false
[log]
LEVEL = Warn
`;

/** Starts the `gitea` on PATH, on loopback with SQLite, with a token for each of these users. Its pages are short, so that lists have several. */
export async function startGitea(users: string[]) {
  // Not under the tests' own folder, which another account may not enter.
  const folder = mkdtempSync("/tmp/harness-gc-gitea-");
  const [config, port] = [join(folder, "app.ini"), await freePort()];
  writeFileSync(config, settings(folder, port));
  for (const path of ACCOUNT.uid ? [folder, config] : []) chownSync(path, ACCOUNT.uid, ACCOUNT.gid);
  const env = {
    PATH: process.env.PATH,
    HOME: folder,
    USER: ACCOUNT.uid ? "nobody" : process.env.USER,
  };
  const gitea = (words: string) =>
    execa("gitea", ["--config", config, ...words.split(" ")], {
      cwd: folder,
      env,
      extendEnv: false,
      ...ACCOUNT,
    });

  await gitea("migrate");
  const tokens: Record<string, string> = {};
  for (const user of users) {
    await gitea(
      `admin user create --username ${user} --email ${user}@example.invalid --random-password --must-change-password=false`,
    );
    const made = await gitea(
      `admin user generate-access-token --username ${user} --scopes all --raw`,
    );
    tokens[user] = made.stdout.trim();
  }
  const server = gitea("web");
  const ended = server.catch(() => undefined);
  const url = `http://127.0.0.1:${port}`;
  const api = async (user: string, route: string, body?: object) => {
    const [method, path] = route.split(" ");
    const headers = { authorization: `token ${tokens[user]}`, "content-type": "application/json" };
    const response = await fetch(`${url}/api/v1${path}`, {
      method,
      headers,
      body: JSON.stringify(body),
    });
    const text = await response.text();
    if (!response.ok) throw new Error(`${route}: ${response.status} ${text}`);
    return text && JSON.parse(text);
  };
  const stop = async () => {
    server.kill("SIGKILL");
    await ended;
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  };
  await vi
    .waitFor(() => api(users[0], "GET /version"), { timeout: 120_000, interval: 250 })
    .catch(async (error) => {
      await stop();
      throw error;
    });
  return { url, tokens, api, stop };
}
