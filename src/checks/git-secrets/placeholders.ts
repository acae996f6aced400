const CREDENTIAL_URL = /:\/\/([^:/@]*):([^@]*)@([^/:?\s"'`]*)/;
const NOWHERE =
  /^[^.]*$|^(?:127\.|0\.0\.0\.0)|(?:^|\.)(?:example(?:\.\w+)?|test|invalid|localhost|(?:your|my)[\w-]*\.com|(?:foo|bar|host|domain)\.\w+)$/i;
const STAND_IN_PASSWORD =
  /^(?:my|your|some|the|test|db)?[-_]?(?:pass(?:w(?:or)?d|word)?|pwd?|secret|token|key|test|foo|bar|baz|qux|changeme|x-oauth-basic)[-_]?\d{0,4}$|^[<[$%*]|^[A-Z]+(?:_[A-Z]+)+$/i;
const STAND_IN_TOKEN =
  /example|placeholder|redacted|dummy|your[-_]|[-_]here\b|x{6}|\.\.\.|^[<"']?\$|^</i;

/** Whether what a rule matched is no credential: an identifier, a stand-in, a login to a throwaway service. */
export function isPlaceholder(messageId: string, value: string): boolean {
  if (messageId === "AWSAccountID") return true;
  // The other prefixes name users, roles and groups.
  if (messageId === "AWSAccessKeyID" && !/^A[KS]IA/.test(value)) return true;
  if (messageId.startsWith("PrivateKey")) return false;
  const [, user, password, host = ""] = CREDENTIAL_URL.exec(value) ?? [];
  if (password !== undefined && messageId !== "PackageJSON_xOauthToken") {
    const isWeak = password.length < 12 || !/\d/.test(password);
    return password === user || STAND_IN_PASSWORD.test(password) || (NOWHERE.test(host) && isWeak);
  }
  // Words with no digit among them, as in `xoxb-bot-token`, were typed by a person.
  return STAND_IN_TOKEN.test(value) || (messageId === "SLACK_TOKEN" && !/\d{6}/.test(value));
}
