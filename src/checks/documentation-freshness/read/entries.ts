import type { Found } from "../claim.js";
import type { Format } from "../documents.js";
import type { NameFacts } from "../judge/name-doubts.js";
import { leadOf, listOf, locate, symbolIn } from "./words.js";

const SIGNATURE =
  /^\s*\.\. (py:)?(function|(class|static)?method|class|exception|attribute|data|confval)::/;
const IN_SIGNATURE = /(?<=::\s+(?:\w+\.)*|[(,][\s\\]*)(\w+)(?=[(=,):]|$)/dgm;
const PARAMETER = /^\s*:(?:param|keyword) (?:[^:\n]+ )?(\w+):/dgm;

const TWO_WORDS = /^[a-z]+([_-][a-z]+)+$|^[a-z]+([A-Z][a-z]+)+$|^[A-Z]+(_[A-Z\d]+)+$/;
/** A heading, a list item or a table row may start with a name that is not marked as code. */
const UNMARKED =
  /^\|? *(?:\.\. (?:setting|option|envvar|signal|config):: )?([\w.]{3,60}(?:\([^()\n]*\))?)(?= *(?:$|[|:(\\]|[-–—] ))/;

/** The names that a list item, a table row, a heading or a directive is about. */
export function entriesIn(source: string, format: Format): Found<NameFacts>[] {
  const marked = [...leadOf(source), ...(format === "rst" ? declaredIn(source) : [])];
  if (marked.length > 0) {
    return marked.flatMap((lead) =>
      (TWO_WORDS.test(lead.name) ||
        ("isDeclared" in lead && /^[A-Z].*[a-z][A-Z]/.test(lead.name))) &&
      !source.startsWith("[")
        ? { ...lead, isEntry: true }
        : [],
    );
  }
  const written = UNMARKED.exec(source)?.[1] ?? "";
  // A word with a run of capitals may be a product's name, and one with a dot a file's.
  return /[_(]|^[a-z]{2,}[A-Z]|^([A-Z][a-z]+){2,}$/.test(written) ? listOf(symbolIn(written)) : [];
}

/** The functions, attributes and parameters that a paragraph of Sphinx's declares by hand. */
function declaredIn(source: string): Found<NameFacts>[] {
  const read = (name: string): Found<NameFacts> => ({ text: name, name, isDeclared: true });
  return SIGNATURE.test(source)
    ? locate(source, IN_SIGNATURE, read)
    : locate(source, PARAMETER, read);
}
