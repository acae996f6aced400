import { spawn } from "node:child_process";

// From the start of this process, with room for a busy machine inside the five seconds.
const STOP_AT_MS = 4000;
const KILL_AT_MS = 4400;

/**
 * Runs the worker, and gives the last line that it printed. A check can block its own event loop,
 * so it gets a process group of its own. The end of its input tells it to stop, which also happens
 * if this process is killed; one that does not stop is killed with all that it started.
 */
export function supervise(nodeArgs: string[]): Promise<string | undefined> {
  // It contacts no service, and Node takes longer to load extra certificates than most checks run.
  const { NODE_EXTRA_CA_CERTS: certificates, ...env } = process.env;
  const worker = spawn(process.execPath, [...nodeArgs, certificates ?? ""], {
    env,
    detached: true,
    stdio: ["pipe", "pipe", "ignore"],
  });
  return new Promise((resolve) => {
    let output = "";
    const finish = (): void => {
      try {
        if (worker.pid !== undefined) process.kill(-worker.pid, "SIGKILL");
      } catch {
        // The group has already ended. On Windows there is none.
        worker.kill("SIGKILL");
      }
      resolve(output.split("\n").at(-2));
    };
    const stop = (): void => void worker.stdin.destroy();
    worker.stdout.setEncoding("utf8").on("data", (text: string) => (output += text));
    worker.stdout.on("end", finish);
    worker.on("error", finish);
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, stop);
    setTimeout(stop, STOP_AT_MS - performance.now());
    setTimeout(finish, KILL_AT_MS - performance.now());
  });
}
