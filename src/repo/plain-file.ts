import { closeSync, constants, fstatSync, openSync, readdirSync, readSync } from "node:fs";

const { O_RDONLY, O_NOFOLLOW, O_NONBLOCK } = constants;

/**
 * Reads an ordinary file with the fewest system calls. Undefined for a link, a pipe, a file over
 * `mostBytes` or any trouble, all of which the caller must look into.
 */
export function readPlainFile(file: string, mostBytes: number): Buffer | undefined {
  // Windows cannot refuse to follow a link.
  if (!O_NOFOLLOW) return undefined;
  let descriptor: number | undefined;
  try {
    descriptor = openSync(file, O_RDONLY | O_NOFOLLOW | O_NONBLOCK);
    const stats = fstatSync(descriptor);
    if (!stats.isFile() || stats.size > mostBytes) return undefined;
    const bytes = Buffer.allocUnsafe(stats.size);
    return readSync(descriptor, bytes, 0, stats.size, 0) === stats.size ? bytes : undefined;
  } catch {
    return undefined;
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/** Tells whether a path's folder lists it as an ordinary file. One listing costs far less than to ask of each file. */
export function fileFinder(root: string): (path: string) => boolean {
  const listed = new Set<string>();
  const files = new Set<string>();
  return (path) => {
    const folder = path.slice(0, path.lastIndexOf("/") + 1);
    if (!listed.has(folder)) {
      listed.add(folder);
      try {
        for (const entry of readdirSync(`${root}/${folder}`, { withFileTypes: true })) {
          if (entry.isFile()) files.add(folder + entry.name);
        }
      } catch {
        // It lists nothing.
      }
    }
    return files.has(path);
  };
}
