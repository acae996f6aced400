import type { Gap } from "../../domain/outcome.js";
import { nameOf } from "../../domain/paths.js";
import { anyOf } from "../../domain/text.js";
import { WordSet } from "../../domain/word-set.js";
import { isPage } from "../../repo/document-kinds.js";
import { languageOf } from "../../repo/languages.js";
import type { CheckContext } from "../check.js";
import { eachFileBytes, isCollectorsFile, textOf } from "../shared/text-files.js";

const ENV_FILE = /^\.?env(?:\.|$)|\.env(?:\.\w+)?$/;
const MANIFEST =
  /^(?:package\.json|pyproject\.toml|Pipfile|go\.mod|Cargo\.toml|Gemfile|composer\.json|.*require.*\.txt|.*compose.*\.ya?ml|.*\.lock|.*-lock\.\w+)$/;
/** First words that are a convention of many programs, not the name of one. */
const NOT_A_PACKAGE =
  /^(?:api|app|base|debug|default|enable|disable|feature|is|legacy|log|max|min|new|old|public|use)$/;
const BUILDS_NAMES = anyOf([
  /env_prefix|env_nested|AutomaticEnv|SetEnvPrefix|envconfig|from_prefixed_env|auto_envvar/,
  /(?:[eE]nv|environ|environ\.get)[[(]\s*(?:f["']|`|\w+\s*\+|["']\w+["']\s*\+)/,
  /\.(?:toU|u)pper(?:Case)?\(\)\}_[A-Z]/,
]);

/** Those of `names` that no file but documents and env files holds, each with the reason to doubt that it is unread, if any. */
export async function unreadOf(
  context: CheckContext,
  names: string[],
  gaps: Gap[],
): Promise<Map<string, string | undefined>> {
  const unnamed = new Set(names);
  // Settings classes spell a variable in lower case.
  const words = new WordSet(names.flatMap((name) => [name, name.toLowerCase()]));
  const byWord = new Map(
    names.flatMap(
      (name) =>
        [
          [name, name],
          [name.toLowerCase(), name],
        ] as const,
    ),
  );
  const paths = (await context.repo.files()).filter(
    (path) => !isPage(path) && !ENV_FILE.test(nameOf(path)) && !isCollectorsFile(path, context),
  );
  const [sources, others] = [paths.filter(languageOf), paths.filter((path) => !languageOf(path))];
  let builder: string | undefined;
  let manifests = "";
  for await (const { path, bytes } of eachFileBytes(context, [...sources, ...others], gaps)) {
    for (const { word } of words.findIn(bytes)) {
      if (word === byWord.get(word) || /\.(?:py|rs|go)$/.test(path))
        unnamed.delete(byWord.get(word) ?? "");
    }
    if (unnamed.size === 0) break;
    if (MANIFEST.test(nameOf(path))) manifests += textOf(bytes).toLowerCase();
    else if (!builder && languageOf(path) && BUILDS_NAMES.test(bytes.toString("latin1")))
      builder = path;
  }
  const doubtOf = (name: string): string | undefined => {
    const [owner = ""] = name
      .replace(/^(?:NEXT_PUBLIC|VITE|REACT_APP|EXPO_PUBLIC|PUBLIC)_/, "")
      .toLowerCase()
      .split("_");
    // NEXTAUTH_URL belongs to next-auth.
    const inPackageName = new RegExp(`(?<![a-z\\d])${[...owner].join("-?")}(?![a-z])`);
    if (
      !NOT_A_PACKAGE.test(owner) &&
      (inPackageName.test(manifests) || /^(?:aws|azure|google|database|pg|otel|hf)/.test(owner))
    )
      return `A dependency named like "${owner}" may read it.`;
    return builder && `${builder} builds the names of variables as it runs.`;
  };
  return new Map([...unnamed].map((name) => [name, doubtOf(name)]));
}
