import { PassThrough } from "node:stream";
import { MAX_FILE_BYTES } from "../file-bytes.js";
import { streamGit } from "../git.js";
import { gitOptions, type HistoryContext } from "./context.js";

export type OnFile = (bytes: Buffer | undefined, name: string) => void;

interface Request {
  names: readonly string[];
  onFile: OnFile;
  /** How many of the names git has answered. */
  done: number;
  /** What `onFile` threw. Thrown from a stream's listener, it would end the process. */
  errors: unknown[];
  resolve: () => void;
  reject: (error: unknown) => void;
}

/** Git must write each answer at once to take further requests, which is slow for more than this many. */
const MOST_SHARED = 100;

const openReaders = (): Set<ObjectReader> => new Set();

/** Asks git for objects. Small requests that overlap or follow at once, as in a bisection, share one process. */
export function readObjects(
  context: HistoryContext,
  names: readonly string[],
  onFile: OnFile,
): Promise<void> {
  return new Promise((resolve, reject) =>
    send(context, { names, onFile, done: 0, errors: [], resolve, reject }),
  );
}

function send(context: HistoryContext, request: Request): void {
  if (request.names.length > MOST_SHARED) return new ObjectReader(context, undefined).add(request);
  const open = context.repo.shared(openReaders);
  const reader = [...open].find(
    ({ context: { signal, offline } }) => signal === context.signal && offline === context.offline,
  );
  (reader ?? new ObjectReader(context, open)).add(request);
}

/** One `git cat-file --batch`. It takes requests for as long as it is in `open`. */
class ObjectReader {
  readonly #input = new PassThrough();
  readonly #waiting: Request[] = [];
  #header = "";
  /** The object that is arriving, and the line break after it. */
  #body: { parts: Buffer[] | undefined; left: number; isFile: boolean } | undefined;

  constructor(
    readonly context: HistoryContext,
    readonly open: Set<ObjectReader> | undefined,
  ) {
    open?.add(this);
    const read = ["cat-file", "--batch=%(objecttype) %(objectsize)", ...(open ? [] : ["--buffer"])];
    const options = { ...gitOptions(context), input: this.#input };
    streamGit(context.repo.root, read, (chunk) => this.#parse(chunk), options).then(
      () => this.#fail(new Error("git cat-file ended early.")),
      (error: unknown) => this.#fail(error),
    );
  }

  add(request: Request): void {
    this.#waiting.push(request);
    this.#input.write(`${request.names.join("\n")}\n`);
    if (!this.open) this.#input.end();
  }

  /** Git stops at an object that a partial clone lacks. The requests after that one are sent again. */
  #fail(error: unknown): void {
    this.open?.delete(this);
    const [failed, ...rest] = this.#waiting.splice(0);
    failed?.reject(error);
    for (const request of rest) send(this.context, request);
  }

  #parse(chunk: Buffer): void {
    for (let at = 0; at < chunk.length;) {
      const body = this.#body;
      if (body) {
        const part = chunk.subarray(at, at + body.left);
        body.parts?.push(part);
        body.left -= part.length;
        at += part.length;
        if (body.left > 0) return;
        const whole = body.parts?.length === 1 ? part : body.parts && Buffer.concat(body.parts);
        this.#body = undefined;
        this.#answer(body.isFile, whole?.subarray(0, -1));
        continue;
      }
      const end = chunk.indexOf(0x0a, at);
      this.#header += chunk.toString("latin1", at, end === -1 ? undefined : end);
      if (end === -1) return;
      const [, type, size] = /^(\w+) (\d+)$/.exec(this.#header) ?? [];
      const parts = Number(size) > MAX_FILE_BYTES ? undefined : [];
      if (size === undefined) this.#answer(false, undefined);
      else this.#body = { parts, left: Number(size) + 1, isFile: type === "blob" };
      this.#header = "";
      at = end + 1;
    }
  }

  #answer(isFile: boolean, bytes: Buffer | undefined): void {
    const [request] = this.#waiting;
    if (!request) return;
    const { names, errors } = request;
    try {
      if (isFile && errors.length === 0) request.onFile(bytes, names[request.done] as string);
    } catch (error) {
      errors.push(error);
    }
    if (++request.done < names.length) return;
    this.#waiting.shift();
    if (errors.length > 0) request.reject(errors[0]);
    else request.resolve();
    setImmediate(() => this.#waiting.length === 0 && this.open?.delete(this) && this.#input.end());
  }
}
