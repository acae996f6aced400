import { fstatSync, writeFileSync } from "node:fs";
import { codeOf, messageOf } from "../domain/errors.js";

/** Output that cannot be written, as on a full disk, is one line and exit code 2. */
export function watchOutput(): void {
  const { stdout, stderr } = process;
  if (fstatSync(stdout.fd).isFile()) {
    // Node's own writer does not notice when a file takes only part of a chunk.
    stdout._write = (chunk: Buffer, _encoding, done): void => {
      try {
        writeFileSync(stdout.fd, chunk);
      } catch (error) {
        return done(error as Error);
      }
      done();
    };
  }
  let hasFailed = false;
  stdout.on("error", (error) => {
    // On EPIPE the reader, such as `head`, has seen enough.
    if (hasFailed || codeOf(error) === "EPIPE") return;
    hasFailed = true;
    stderr.write(`Standard output could not be written: ${messageOf(error)}\n`);
    process.on("exit", () => (process.exitCode = 2));
  });
  // There is nowhere left to say so.
  stderr.on("error", () => undefined);
}
