import type { Declared, Manifest, SourceFile } from "../model.js";

interface Directive {
  verb: string;
  words: string[];
  comment: string;
  line: number;
}

/** go.mod pins every module by itself: go.sum holds only checksums. */
export function readGoMod({ path, text }: SourceFile): Manifest {
  const directives = directivesOf(text);
  const all = (verb: string): Directive[] => directives.filter((it) => it.verb === verb);
  const name = all("module")[0]?.words[0];
  if (name === undefined && all("require").length === 0 && directives.length > 0) {
    throw new Error("it has no module line");
  }
  const replacements = new Map(
    all("replace").map((directive) => {
      const [old = "", replacement = ""] = directive.words.join(" ").split(" => ");
      return [old, { words: replacement.split(" "), line: directive.line }];
    }),
  );
  const problems: string[] = [];
  const declared = all("require").flatMap((required): Declared[] => {
    const [key = "", range = ""] = required.words;
    if (!/^v\d/.test(range)) {
      problems.push(`${path}:${required.line}`);
      return [];
    }
    const { words, line } =
      replacements.get(`${key} ${range}`) ?? replacements.get(key) ?? required;
    const [module = key, version] = words;
    const use = /^\s*indirect\b/.test(required.comment) ? "transitive" : "production";
    const entry = { ecosystem: "go", key, range, use, path, line } as const;
    // Only a folder is named without a version.
    if (!version) return [{ ...entry, name: key, origin: "local" }];
    return [{ ...entry, name: module, version, origin: "registry" }];
  });
  const minor = Number(all("go")[0]?.words[0]?.split(".")[1]);
  if (minor < 17 && declared.length > 0) {
    problems.push("the indirect modules, which go.mod lists in full only from Go 1.17");
  }
  return { ecosystem: "go", path, name, declared, problems };
}

function directivesOf(text: string): Directive[] {
  let block: string | undefined;
  return text.split("\n").flatMap((raw, at) => {
    const [code = "", comment = ""] = raw.split("//");
    const words: string[] = code.match(/=>|[()]|[^\s"`()]+/g) ?? [];
    if (words.at(-1) === "(") block = words[0];
    else if (words[0] === ")") block = undefined;
    else if (words.length > 0 && !words.includes("(")) {
      return [{ verb: block ?? words.shift() ?? "", words, comment, line: at + 1 }];
    }
    return [];
  });
}
