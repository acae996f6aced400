import { once } from "../../domain/collections.js";
import { nameOf } from "../../domain/paths.js";
import { anyName } from "../../domain/text.js";
import { codeOnly } from "../../repo/comments/code.js";
import { languageOf } from "../../repo/languages.js";

export type Family = "script" | "python" | "go";

export function familyOf(path: string): Family | undefined {
  const language = languageOf(path);
  if (/\.d\.[cm]?ts$|\.pyi$/.test(path)) return undefined;
  if (language === "typescript" || language === "javascript") return "script";
  return language === "python" || language === "go" ? language : undefined;
}

export interface Definition {
  name: string;
  path: string;
  offset: number;
  /** Code in another file could use it. */
  isExported: boolean;
  /** Its own file names it again, though not to use it. */
  isRepeated?: boolean;
}

// Only at the start of a line, which is where formatted code has its top-level names.
const DEFINES: Record<Family, RegExp> = {
  script:
    /^(?:export )?(?:(?:module\.)?exports\.(?=\w+ = (?!\w+;?$|void 0|exports\.))|(?:async )?function\*? ?|(?:abstract )?class |interface |(?:const )?enum |type |(?:const|let|var) )([A-Za-z_\xc0-\uffff][\w\xc0-\uffff]*)(?![\w$\xc0-\uffff])(.*)/gm,
  python:
    /^(?:(?:async )?def |class |(?=_?[A-Z][A-Z\d_]*(?::[^=\n]+)? = ))([A-Za-z_\xc0-\uffff][\w\xc0-\uffff]*)(.*)/gm,
  go: /^(?:func|type|var|const) ([A-Za-z_\xc0-\uffff][\w\xc0-\uffff]*)(.*)/gm,
};

/** A runtime or a framework looks these up by name. */
const LOADED_BY_NAME: Record<Family, RegExp> = {
  script: anyName(`
    GET POST PUT PATCH DELETE HEAD OPTIONS getServerSideProps getStaticProps getStaticPaths
    generateMetadata generateStaticParams generateViewport metadata viewport config middleware proxy register
    runtime dynamic revalidate maxDuration prerender load loader clientLoader action actions clientAction
    meta links ErrorBoundary handle handler handleError handleFetch onRequest* activate deactivate main
  `),
  python:
    /^(?:__\w+__|main|setup|(?:lambda_)?handler|application|(?:create|make)_app|Command|pytest_\w+)$/,
  go: /^(?:main|init|_)$/,
};
const SETTINGS_FILE = /(?:^|\/)(?:settings(?:\/\w+)*|\w*conf)\.py$/;
/** A runner calls whatever these export. */
export const RUN_BY_EXPORTS = /[./]stor(?:y|ies)\.\w+$|(?:^|\/)(?:migrations|seeds)\//;
const PLAIN_DECORATOR =
  /^@(?:\w+\.)?(?:dataclass|cache|lru_cache|(?:async)?contextmanager|final|runtime_checkable)\b/;
const PLAIN_BASES =
  /^(?:\((?:(?:\w+\.)?(?:\w*(?:Error|Exception|Enum|Warning)|TypedDict|NamedTuple|Protocol|BaseModel|ABC|object|str|int),? ?)*\))?:/;

/** A file's top-level names, less those that something may reach without naming them. */
export function definitionsIn(path: string, text: string): Definition[] {
  const family = familyOf(path);
  if (!family || (family === "python" && /\bglobals\(\)|sys\.modules\[__name__\]/.test(text)))
    return [];
  const [hasDecorators, code] = [/^@/m.test(text), once(() => codeOnly(path, text))];
  return [...text.matchAll(DEFINES[family])].flatMap(
    ({ 0: line, 1: name = "", 2: rest = "", index }) => {
      if (name.length < 3 || LOADED_BY_NAME[family].test(name)) return [];
      if (hasDecorators && isDecorated(text, index, code)) return [];
      // The name is unused, but the call that gives its value may be what the line is for.
      const isExport = /^(?:module\.)?export/.test(line);
      if (!isExport && /^(?::[^=]+)? = (?:await |require\()/.test(rest)) return [];
      if (isExport && RUN_BY_EXPORTS.test(path)) return [];
      if (family === "python" && line.startsWith("class ") && !PLAIN_BASES.test(rest)) return [];
      if (family === "python" && line.startsWith(name) && SETTINGS_FILE.test(path)) return [];
      const isExported = {
        script: isExport,
        python: !name.startsWith("_"),
        go: /^[A-Z]/.test(name),
      }[family];
      return { name, path, offset: index, isExported };
    },
  );
}

/** Whether the statements just above, however long, are decorators that may register it. */
function isDecorated(text: string, offset: number, code: () => string): boolean {
  // A call that ends on the line above may hold strings whose lines look like statements.
  const source = /\)\r?\n$/.test(text.slice(Math.max(0, offset - 3), offset)) ? code() : text;
  for (let end = offset - 1; end > 0;) {
    const start = source.lastIndexOf("\n", end - 1) + 1;
    const line = source.slice(start, end);
    end = start - 1;
    if (/^(?:$|[\s)\]}#"'`]|\/[/*])/.test(line)) continue;
    if (!line.startsWith("@") || /^@.*\bclass \w+.*[{}]\s*$/.test(line)) return false;
    if (!PLAIN_DECORATOR.test(line)) return true;
  }
  return false;
}

/** An expression for a name that is not part of a longer one. `\b` fails beside letters such as é. */
export function wholeName(name: string): string {
  return `(?<![\\w\\xc0-\\uffff])${name}(?![\\w\\xc0-\\uffff])`;
}

/** In Go, a field is declared before its type, set before a colon, or selected from more than a package. */
const GO_FIELD = /^\s+\w+(?=:|[ \t]+[*[\w])|(?<=\.\w+|[)\]])\.\w+/g;

/** What a line of an old file does with a name that it holds. Undefined if it only speaks of it or exports it. */
export function roleOf(line: string, name: string, family: Family): "defines" | "uses" | undefined {
  if (/^\s*(?:\/\/|\/?\*|#)|^(?:export default|module\.exports =) \w+;?$/.test(line))
    return undefined;
  const code = line.replace(/(?<!f)(["'])(?:(?!\1).)*\1|\s(?:\/\/|#) .*|(?<=\.env)\.\w+/g, "");
  const word = wholeName(name);
  const declared = `\\b(?:function\\*?|class|interface|enum|type|const|let|var|def|func) ${word}|^(?:\\t|(?:module\\.)?exports\\.)?${word}[^=(]* = |^\\s+${name}(?::[^=]+)? = `;
  if (new RegExp(declared).test(code) && !/\b(?:import|require)\b/.test(code)) return "defines";
  const plain = family === "go" ? code.replace(GO_FIELD, "") : code;
  return new RegExp(word).test(plain) ? "uses" : undefined;
}

/** What an import calls a file: its name without the extension, or for an index its folder's. */
export function moduleOf(path: string): { id: string; stem: string } {
  const id = path.replace(/\.\w+$/, "").replace(/\/index$/, "");
  return { id, stem: nameOf(id) };
}
