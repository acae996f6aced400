import type { Readable } from "node:stream";
import { isObject } from "../../domain/json.js";
import { decodeText } from "../../domain/text.js";

export interface StopEvent {
  session: string;
  cwd?: string;
  transcript?: string;
  /** A Stop hook caused the turn that has just ended. */
  isContinuation: boolean;
}

const WAIT_MS = 2000;
const MAX_BYTES = 16 * 1024 * 1024;

/** The event that the assistant sends, as soon as it is whole: the stream may never close. Undefined for anything else. */
export function readStopEvent(input: Readable): Promise<StopEvent | undefined> {
  return new Promise((resolve) => {
    const chunks: Buffer[] = [];
    let size = 0;
    const settle = (): void => resolve(parseEvent(chunks));
    setTimeout(settle, WAIT_MS);
    input.on("error", settle).on("end", settle);
    input.on("data", (chunk: Buffer) => {
      chunks.push(chunk);
      size += chunk.length;
      if (size > MAX_BYTES) return resolve(undefined);
      const event = chunk.subarray(-4).includes("}") && parseEvent(chunks);
      if (event) resolve(event);
    });
  });
}

function parseEvent(chunks: Buffer[]): StopEvent | undefined {
  let data: unknown;
  try {
    data = JSON.parse(decodeText(Buffer.concat(chunks)));
  } catch {
    return undefined;
  }
  if (!isObject(data) || typeof data.session_id !== "string" || !data.session_id) return undefined;
  return {
    session: data.session_id,
    cwd: typeof data.cwd === "string" ? data.cwd : undefined,
    transcript: typeof data.transcript_path === "string" ? data.transcript_path : undefined,
    isContinuation: data.stop_hook_active === true,
  };
}
