export interface PythonClass {
  name: string;
  bases: string[];
  /** The parameters of each method that takes no others. */
  closed: Record<string, string[]>;
  /** Its constructor takes any keyword. */
  isOpen: boolean;
}

const CLASS = /^class (\w+)(?:\[.*?\])?(?:\(([^)]*)\))?/;
/** What stands on the line above, the name and the parameters. */
const METHOD =
  /^(.*)\n(?: {4}|\t)(?:async )?def (\w+)(\([^]{0,9999}?)\)(?: -> .+)?:(?: *#.*| \.\.\.)?$/gm;
/** A decorator may translate old keywords. */
const DECORATOR = /^\s*(@(?!classmethod|staticmethod)|\)$)/;

/** The classes at the top level of a module. */
export function classesIn(text: string): PythonClass[] {
  return blocksIn(text).map(({ name, bases, block }) => {
    const methods = methodsIn(block);
    const closed = methods.filter(
      (one) => one.isClosed && !methods.some((other) => other !== one && other.name === one.name),
    );
    return {
      name,
      bases: bases.replace(/\[[^]*?\]|\w+=[\w.]+|\b(abc|typing|t)\./g, "").match(/[\w.]+/g) ?? [],
      closed: Object.fromEntries(closed.map((one) => [one.name, one.parameters])),
      isOpen:
        methods.some((one) => one.name === "__init__" && !one.isClosed) ||
        /\bextra ?= ?["']allow/.test(block),
    };
  });
}

/** How a message names a member, or the keyword `name` of a `method`. */
export function memberKey(owner: string, name: string, method?: string): string {
  if (method === undefined) return `${owner}.${name}`;
  return `${method === "__init__" ? owner : `${owner}.${method}`}(${name}=…)`;
}

/** The key of each member and keyword of a module's classes. */
export function membersIn(text: string): string[] {
  return blocksIn(text).flatMap(({ name: owner, block }) => {
    const fields = block.match(/(?<=^(?: {4}|\t))[a-z]\w+(?=: )/gm) ?? [];
    const members =
      block.match(/(?<=^(?: {4}|\t)(?:async )?def )\w+|(?<=^\s+self\.)\w+(?=(?::.+)? = )/gm) ?? [];
    return [
      ...[...fields, ...members].map((name) => memberKey(owner, name)),
      ...fields.map((name) => memberKey(owner, name, "__init__")),
      ...methodsIn(block).flatMap(({ name, parameters }) =>
        parameters.map((one) => memberKey(owner, one, name)),
      ),
    ];
  });
}

function blocksIn(text: string): { name: string; bases: string; block: string }[] {
  return text.split(/^(?=class |def |async def )/m).flatMap((block) => {
    const [, name, bases = ""] = CLASS.exec(block) ?? [];
    return name ? { name, bases, block } : [];
  });
}

function methodsIn(block: string): { name: string; parameters: string[]; isClosed: boolean }[] {
  return [...block.matchAll(METHOD)].map(([, above = "", name = "", list = ""]) => ({
    name,
    parameters: list.replace(/#.*/g, "").match(/\b[a-z]\w+(?=\s*(?:[:=,]|$))/g) ?? [],
    isClosed: !list.includes("**") && !DECORATOR.test(above),
  }));
}
