import { posix } from "node:path";
import { rules } from "@secretlint/secretlint-rule-preset-recommend";
import { lineAt } from "../../domain/text.js";
import { digest } from "../../state/home.js";
import { isPlaceholder } from "./placeholders.js";

/** A credential, without its value. */
export interface Detected {
  /** secretlint's rule and message, such as `github/GITHUB_TOKEN`. */
  type: string;
  line: number;
  /** Tells one value from another. Too telling for a report: a weak password could be guessed from it. */
  digest: string;
}

type Scanner = (typeof rules)[number];
type Context = Parameters<Scanner["create"]>[0];
type Source = Parameters<NonNullable<ReturnType<Scanner["create"]>["file"]>>[0];

// The rule left out obeys `secretlint-disable` comments. Here an exception is an allowance, with a reason.
const SCANNERS = rules.filter(({ meta }) => !meta.id.endsWith("filter-comments"));

/**
 * Runs secretlint's rules on a text. They are called directly because its engine keeps profiling
 * marks for every file, which takes quadratic time. `file` is opened only when it is a .p12 keystore.
 */
export async function detect(file: string, content: string): Promise<Detected[]> {
  const source = {
    content,
    filePath: file,
    ext: posix.extname(file),
    contentType: "text",
  } as Source;
  const found: { type: string; at: number; value: string }[] = [];
  for (const scanner of SCANNERS) {
    const provider = scanner.meta.id.replace(/.*-rule-/, "");
    const context: Context = {
      sharedOptions: {},
      ignore: () => undefined,
      createTranslator: () => (messageId, data) => ({
        message: "",
        messageId: String(messageId),
        data,
      }),
      report: ({ message: { messageId, data }, range: [at, end] }) => {
        const { FILE_NAME: wholeFile, typeName, ...values } = { ...data } as Record<string, string>;
        const value = wholeFile
          ? content
          : (Object.values(values).at(-1) ?? content.slice(at, end));
        if (!isPlaceholder(messageId, value))
          found.push({ type: `${provider}/${messageId}`, at, value });
      },
    };
    await scanner.create(context, { enableIDScanRule: true }).file?.(source);
  }
  // Two rules may see one credential: a token in an .npmrc, the key in a service account's file.
  const hasKey = found.some(({ type }) => type.startsWith("privatekey/"));
  const distinct = new Map<string, Detected>();
  let [line, counted] = [1, 0];
  for (const { type, at, value } of found.sort((a, b) => a.at - b.at)) {
    line += lineAt(content.slice(counted, at), at) - 1;
    counted = at;
    const hash = digest(value.trim());
    if (distinct.has(hash) || (hasKey && type.startsWith("gcp/"))) continue;
    distinct.set(hash, { type, line, digest: hash });
  }
  return [...distinct.values()];
}
