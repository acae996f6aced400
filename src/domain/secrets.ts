export const MASK = "[masked]";

const TOKENS = [
  /-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----[\s\S]*?(?:-----END [A-Z ]{0,30}-----|$)/,
  /\b(?:gh[pousr]_[A-Za-z0-9]{20,}|github_pat_\w{20,}|glpat-[\w-]{20,})/,
  /\b(?:sk-(?:ant|proj|svcacct)-[\w-]{12,}|sk-[A-Za-z0-9]{32,}|[sr]k_(?:live|test)_[A-Za-z0-9]{16,})/,
  /\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/,
  /\b(?:xox[abeoprs]-|xapp-)[\w-]{10,}/,
  /\b(?:AIza[\w-]{35}|npm_[A-Za-z0-9]{36}|pypi-AgE[\w-]{30,}|hf_[A-Za-z0-9]{30,}|shp[a-z]{2}_[a-f0-9]{32})/,
  /\bSG\.[\w-]{20,}\.[\w-]{20,}/,
  /(?<![\w-])eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]{8,}/,
  /(?<=hooks\.slack\.com\/services\/)[\w/]{20,}/,
  /(?<=:\/\/[^\s:/@]{0,100}:)[^\s/@$<{]{3,200}(?=@)/,
  /(?<=\b(?:Bearer|Basic) )(?=[a-zA-Z+/._-]{0,40}[\d=])[\w+/.=-]{16,}/,
];
const TOKEN = new RegExp(TOKENS.map(({ source }) => source).join("|"), "g");

const NAME =
  /(?:secret|token|passw(?:or)?d|passphrase|_pass|(?:api|access|account|private)[_-]?key|credentials?)(?:[_-]?(?:key|value))?/
    .source;
const GIVEN = /["']?[ \t]{0,12}(?::=|=>|[:=])[ \t]{0,12}/.source;
// Within quotes, punctuation is part of the value.
const VALUE = /(["']?)((?<=["'])[^\s"'`]{8,200}(?=["'])|[^\s"'`,;()<>{}[\]]{8,})/.source;
const ASSIGNMENT = new RegExp(`(${NAME}${GIVEN}|--[a-z-]{0,20}${NAME} (?!-))${VALUE}`, "gi");

const SECRET_VARIABLE =
  /TOKEN|SECRET|PASSW(?:OR)?D|PASSPHRASE|_PASS$|(?:API|ACCESS|ACCOUNT|PRIVATE)_?KEY|CREDENTIAL/i;

/** Whether a rule's name or tool is that of a secret scanner. */
export function isAboutSecrets(text: string): boolean {
  return /secret|leaks\b|credential|trufflehog/i.test(text);
}

export type Mask = (text: string) => string;

/** Makes a function that masks what looks like a credential, and the values of those in `env`. Line numbers are kept. */
export function secretMasker(env: NodeJS.ProcessEnv = {}): Mask {
  const known = Object.entries(env)
    .filter(([name]) => SECRET_VARIABLE.test(name))
    .flatMap(([, value = ""]) => (value.length >= 8 && !/^(\/|\d+$)/.test(value) ? [value] : []))
    .sort((a, b) => b.length - a.length);
  return (text) =>
    known
      .reduce((masked, value) => masked.replaceAll(value, maskLines), text)
      .replace(TOKEN, maskLines)
      .replace(ASSIGNMENT, (whole, name: string, quote: string, value: string) =>
        isLiteralSecret(value, quote !== "") ? `${name}${quote}${MASK}` : whole,
      );
}

function maskLines(secret: string): string {
  return secret.replace(/[^\n]+/g, MASK);
}

// `token = options.token` and `TOKEN=$OTHER` are code, not values.
function isLiteralSecret(value: string, quoted: boolean): boolean {
  if (/^[$%<{[]/.test(value) || /^[A-Z]+(?:_[A-Z]+)+$/.test(value)) return false;
  return quoted || (/\d/.test(value) && !/^[a-z_]\w*(?:\.[a-z_]\w*)+$/i.test(value));
}

const IDENTIFIERS = new Set([
  "rule",
  "id",
  "fingerprint",
  "commit",
  "repository",
  "branch",
  "status",
  "source",
  "kind",
]);

/** The same data with secrets masked in every text. Identifiers stay, since other data refers to them. */
export function masked<T>(data: T, mask: (text: string) => string): T {
  function hide(this: object, key: string, value: unknown): unknown {
    const isIdentifier = IDENTIFIERS.has(key) || (key === "reason" && "status" in this);
    return typeof value === "string" && !isIdentifier ? mask(value) : value;
  }
  return JSON.parse(JSON.stringify(data, hide)) as T;
}
