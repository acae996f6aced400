import { nameOf } from "../../domain/paths.js";
import { anyOf, clip, foldSpace } from "../../domain/text.js";
import { isPage } from "../../repo/document-kinds.js";
import { languageOf } from "../../repo/languages.js";
import { COMPOUND, definedNames, nameIndex, nameKey } from "../coverage/names.js";
import { Refusal, type View } from "../view.js";
import { hasPhrase } from "./quote.js";

const FILE = /(?<![\w./:@*<>{}$~-])(?:\.\/)?[\w.@-]+(?:\/[\w.@-]+)*\.[a-z]{1,8}(?![\w/(*-]|\.\w)/g;
const SPANNED_NAME = /`([A-Za-z_]\w+)(?:\(\))?`/g;
// A sentence with one of these may well name what is not there.
const NOT_PRESENT = anyOf(
  [
    /\b(?:no|not|never|neither|nor|nothing|nowhere|none|without|lacks?|missing|absent|gone)\b|n't\b/,
    /\b(?:was|were|used to|former\w*|old|(?:remov|delet|renam|replac|mov|dropp)\w*)\b/,
    /\b(?:should|would|creates?|writes?|generates?|outputs?|builds?)\b/,
  ],
  "i",
);
const TOKEN = "`?([\\w./@-]*\\w)(?:\\(\\))?`?";
const CLAUSE_END =
  "(?: any ?more| in the (?:repository|repo|code|codebase))?(?=[,;:]|\\.?$| and | but )";
const DOES_NOT_EXIST = "does not exist|doesn't exist|no longer exists";
const IS_GONE = "is (?:missing|gone|absent)|(?:was|has been) (?:removed|deleted)";
const CALLED_ABSENT = [
  `(?:^|[,;:] |\\b(?:but|and|because|yet) )(?:the (?:file|function|class|module|script) )?${TOKEN},? (?:which |that )?(?:${DOES_NOT_EXIST}|${IS_GONE})`,
  `${TOKEN},? (?:which|that) (?:${DOES_NOT_EXIST})`,
  `there is no (?:file |function |class )?${TOKEN}`,
].map((form) => new RegExp(form + CLAUSE_END, "gi"));
const SETS =
  /^(?::\d+)?`? (?:now |actually )?(?:sets|has|defines|declares) `?([A-Za-z_]\w*)`?(?: ?= ?| to | as )`?(\d+(?:\.\d+)?|true|false)(?=`|[,;]|\.?$| and | but | so )/i;

/** Refuses a message that says of a file or a name what the repository contradicts. `place` is the finding's file. */
export async function checkCitations(view: View, message: string, place: string): Promise<void> {
  for (const sentence of foldSpace(clip(message, 2000)).split(/(?<=[.!?]) (?=[A-Z`])/)) {
    const isAboutPresent = !NOT_PRESENT.test(sentence);
    for (const { 0: cited, index } of sentence.matchAll(FILE)) {
      const files = await filesCalled(view, cited);
      if (files.length === 0 && isAboutPresent) await refuseInventedFile(view, cited);
      const [only] = files.length === 1 ? files : [];
      if (only && only !== place) checkValue(view, only, sentence.slice(index + cited.length));
    }
    for (const [, name = ""] of isAboutPresent ? sentence.matchAll(SPANNED_NAME) : []) {
      if (isCompound(name) && !(await occursAnywhere(view, name))) {
        throw new Refusal(`Its message cites ${name}, which occurs nowhere in the repository.`);
      }
    }
    for (const [, token = ""] of CALLED_ABSENT.flatMap((form) => [...sentence.matchAll(form)])) {
      const present = await whatShowsPresent(view, token, place);
      if (present) throw new Refusal(`Its message calls ${token} absent, and ${present}.`);
    }
  }
}

async function filesCalled(view: View, cited: string): Promise<string[]> {
  const path = cited.replace(/^(?:\.\.?\/)+/, "");
  const files = await view.files();
  return files.has(path) ? [path] : [...files].filter((file) => file.endsWith(`/${path}`));
}

/** A file that the repository itself names, such as one that its users write, is no invention. */
async function refuseInventedFile(view: View, cited: string): Promise<void> {
  // Without a folder, `Node.js` and `self.rb` look like files too.
  const isFile = cited.includes("/")
    ? !/^[\w-]+\.\w+\//.test(cited)
    : /^[a-z]/.test(cited) && (languageOf(cited) !== undefined || isPage(cited));
  if (!isFile || view.repo.kindOf(cited) || (await occursAnywhere(view, nameOf(cited)))) return;
  throw new Refusal(
    `Its message cites a file that is not there. ${(await view.noSuchFile(cited)).message}`,
  );
}

/** Checks "FILE sets NAME to VALUE", where the file gives that name only plain values. `rest` follows the file's name. */
function checkValue(view: View, path: string, rest: string): void {
  const [, name, value] = SETS.exec(rest) ?? [];
  const text = name && view.textIfReadable(path);
  if (!name || !value || !text) return;
  if (!nameKey(text).includes(nameKey(name)) && /[A-Z_]/.test(name)) {
    throw new Refusal(`Its message says that ${path} sets ${name}, which is not in that file.`);
  }
  const assigned = new RegExp(`\\b${name}["']? *(?:: *\\w+ *=|:=|[=:])(?!=) *([^\\n,;)}#/]*)`, "g");
  const plain = (written: string): string => written.trim().replaceAll("_", "").toLowerCase();
  const values = [...text.matchAll(assigned)].map(([, written = ""]) => plain(written));
  const isPlain = values.length > 0 && values.every((each) => /^(?:[\d.]+|true|false)$/.test(each));
  if (isPlain && !values.some((each) => each === plain(value) || Number(each) === Number(value))) {
    throw new Refusal(
      `Its message says that ${path} sets ${name} to ${value}, and it is ${values[0]}.`,
    );
  }
}

async function whatShowsPresent(
  view: View,
  token: string,
  place: string,
): Promise<string | undefined> {
  if (/[./]/.test(token)) {
    // A document in a folder may mean a path from there.
    const isFromRoot = !place.includes("/") || /^\w.*\//.test(token);
    return isFromRoot && (await view.files()).has(token.replace(/^\.\//, ""))
      ? "it exists"
      : undefined;
  }
  if (!isCompound(token)) return undefined;
  const holders = (await nameIndex(view)).filesOf(nameKey(token));
  const definer = holders.find((path) =>
    definedNames(view.textIfReadable(path) ?? "").includes(token),
  );
  return definer && `${definer} defines it`;
}

function isCompound(name: string): boolean {
  return name.match(COMPOUND)?.[0] === name;
}

async function occursAnywhere(view: View, phrase: string): Promise<boolean> {
  return [...(await view.files())].some((path) => {
    const text = view.textIfReadable(path);
    return path.includes(phrase) || (text?.includes(phrase) && hasPhrase(text, phrase));
  });
}
