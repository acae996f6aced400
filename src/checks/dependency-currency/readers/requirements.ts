import { beside } from "../../../domain/paths.js";
import type { Declared, Manifest, SourceFile } from "../model.js";
import { isPublicRegistry } from "../public-registries.js";
import { pythonName, readRequirement, type Requirement, useByName } from "./python-requirement.js";

interface Entry {
  line: number;
  text: string;
  /** The comments on it and under it. */
  comments: string;
}

/** A pip requirements file, with those that it includes and the constraints that pin its ranges. */
export function readRequirements(file: SourceFile): Manifest {
  const declared: Declared[] = [];
  const problems: string[] = [];
  let registry: string | undefined;
  const pins = new Map<string, string | undefined>();
  // A Map visits the entries that are added while it is walked, and each only once.
  const files = new Map([[file.path, { content: file.text, onlyPins: false }]]);
  for (const [path, { content, onlyPins }] of files) {
    for (const { line, text, comments } of entriesOf(content)) {
      const [, option, value = ""] = /^(-[a-z]|--[a-z-]+)[\s=]*(\S*)/.exec(text) ?? [];
      const isConstraint = option === "-c" || option === "--constraint";
      if (isConstraint || option === "-r" || option === "--requirement") {
        const other = beside(path, value);
        const included = file.read(other);
        if (included === undefined) problems.push(`the file that ${path}:${line} includes`);
        else if (files.get(other)?.onlyPins !== false)
          files.set(other, { content: included, onlyPins: isConstraint });
      } else if (/^(-i|-f|--(extra-)?index-url|--find-links)$/.test(option ?? "")) {
        if (!isPublicRegistry(value)) registry = value;
      } else if (!option || option === "-e" || option === "--editable") {
        const target = option ? value : text.replace(/\s--.*/, "");
        const requirement = located(target) ?? readRequirement(target);
        const use = isPulledIn(comments) ? "transitive" : useByName(path);
        if (!requirement) problems.push(`${path}:${line}`);
        else if (onlyPins) pins.set(requirement.name, requirement.version);
        else declared.push({ ecosystem: "python", path, line, use, ...requirement });
      }
    }
  }
  // pip may take any of the packages from an index that any of the files names.
  const sourced = declared.map((entry) => ({
    ...entry,
    version: entry.version ?? pins.get(entry.name),
    registry,
  }));
  return { ecosystem: "python", path: file.path, declared: sourced, problems };
}

function entriesOf(content: string): Entry[] {
  const entries: Entry[] = [];
  let continues = false;
  content.split("\n").forEach((raw, at) => {
    const hash = raw.search(/(?:^|\s)#/);
    const code = (hash < 0 ? raw : raw.slice(0, hash)).trim();
    if (code && !continues) entries.push({ line: at + 1, text: "", comments: "" });
    continues = code.endsWith("\\");
    const entry = entries.at(-1);
    if (!entry) return;
    if (code) entry.text += continues ? `${code.slice(0, -1)} ` : code;
    if (hash >= 0 && /^\s|^[^#]/.test(raw)) entry.comments += raw.slice(hash);
  });
  return entries;
}

/** A path or a URL in place of a name. */
function located(target: string): Requirement | undefined {
  const isRemote = /^(?!file:)[a-z+]+:\/\/|^git[+@]/.test(target);
  if (!isRemote && !/^(?:[./]|file:|[\w.-]+\/)|\.(?:whl|zip|tar\.gz)$/.test(target))
    return undefined;
  // Never the whole URL, which may hold a password.
  const key = /[#&]egg=([\w.-]+)/.exec(target)?.[1] ?? target.split("/").at(-1)?.split(/[@?#]/)[0];
  const name = pythonName(key?.replace(/\.git$/, "") ?? "");
  return { key: name, name, range: target, origin: isRemote ? "remote" : "local" };
}

/** pip-compile and uv write under each package what asked for it: an input file, or other packages. */
function isPulledIn(comments: string): boolean {
  return /# via\b/.test(comments) && !/ -r | \(\S+\.(?:toml|py|cfg)\)/.test(comments);
}
