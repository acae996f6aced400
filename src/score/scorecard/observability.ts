import type { Evidence, Metric } from "../../domain/score.js";
import type { LanguageName } from "../../repo/languages.js";
import type { Tree } from "../tree.js";
import { libraryManifest, notAService } from "./library.js";
import { measured, type MetricName, NO_SOURCE, notApplicable, notMeasured } from "./metric.js";
import { declaredIn, importedIn, type Mention } from "./package-names.js";
import { mainStacks, sourcesOf, type TextFile } from "./sources.js";
import { FRONTEND_ERRORS, LIBRARIES, type Libraries, type Signals } from "./telemetry-libraries.js";
import { cited, firstMatch, settingsFiles, withoutComments } from "./text-search.js";

const PILLARS = [
  { id: "logging", name: "Structured logging" },
  { id: "tracing", name: "Tracing" },
  { id: "errors", name: "Error tracking" },
] as const;
const FRONTEND = { id: "frontend-errors", name: "Frontend error tracking" };
const FRAMEWORK = /^(?:react-dom|vue|svelte|next|nuxt|solid-js|preact|@angular\/core)$/;
// Frameworks have their telemetry set up in files that are otherwise taken for tooling.
const SET_UP = /(?:^|\/)sentry\.\w+\.config\.[jt]s$/;
const IMPORTS_BY_NAME: LanguageName[] = ["JavaScript", "Python", "Go"];

interface Stack {
  language: LanguageName;
  libraries: Libraries;
  declared: Mention[];
  code: (TextFile & { imports: string[] })[];
}

interface Rung {
  score: number;
  summary: string;
  evidence: Evidence[];
  nextStep: string;
}

export async function observability(tree: Tree): Promise<Metric[]> {
  const whole = { id: "observability", name: "Observability" };
  const all = [...mainStacks(await sourcesOf(tree))];
  if (all.length === 0) return [notApplicable(whole, NO_SOURCE)];
  const manifest = await libraryManifest(tree);
  if (manifest) return PILLARS.map((pillar) => notApplicable(pillar, notAService(manifest)));
  const stacks = all.flatMap(([language, sources]): Stack[] => {
    const libraries = LIBRARIES[language];
    if (!libraries) return [];
    const code = [...sources, ...(language === "JavaScript" ? settingsFiles(tree, SET_UP) : [])]
      .map(({ path, text }) => ({ path, text: withoutComments(text) }))
      .map((file) => ({ ...file, imports: importedIn(file) }));
    const declared = settingsFiles(tree, libraries.manifests).flatMap(declaredIn);
    return [{ language, libraries, declared, code }];
  });
  const unknown = all
    .filter(([language]) => !LIBRARIES[language])
    .map(([language]) => ({ message: `No telemetry libraries for ${language} are recognised.` }));
  if (stacks.length === 0) return [notMeasured(whole, unknown[0]?.message ?? "", null)];
  const highest = (name: MetricName, rungs: Rung[]): Metric[] =>
    rungs
      .sort((a, b) => b.score - a.score)
      .slice(0, 1)
      .map((rung) => measured(name, { ...rung, gaps: [...unknown, ...tree.gaps] }));
  return [
    ...PILLARS.flatMap((pillar) =>
      highest(
        pillar,
        stacks.map((stack) => rungOf(stack, stack.libraries[pillar.id], pillar)),
      ),
    ),
    ...highest(
      FRONTEND,
      stacks.filter(isFrontend).map((stack) => rungOf(stack, FRONTEND_ERRORS, FRONTEND)),
    ),
  ];
}

function isFrontend({ declared, code }: Stack): boolean {
  const hasViews = code.some(({ path }) => /\.(?:[jt]sx|vue|svelte|component\.ts)$/.test(path));
  return hasViews && declared.some(({ name }) => FRAMEWORK.test(name));
}

function rungOf({ language, declared, code }: Stack, signals: Signals, pillar: MetricName): Rung {
  const { library, configured, called, example } = signals;
  // Of a family of packages, the shortest name is the best known.
  const [mention] = declared
    .filter(({ name }) => library.test(name))
    .sort((a, b) => a.name.length - b.name.length);
  const importers = code.filter(({ imports }) => imports.some((name) => library.test(name)));
  const name = mention?.name ?? importers[0]?.imports.find((one) => library.test(one));
  if (name === undefined) {
    const nextStep = `Add ${pillar.name.toLowerCase()} with a library such as ${example}.`;
    return { score: 0, summary: "No library for it is declared.", evidence: [], nextStep };
  }
  const users = IMPORTS_BY_NAME.includes(language) ? importers : code;
  const setUp = firstMatch(users, configured);
  // A logger is handed around, so its calls may be anywhere once some file has loaded it.
  const call = setUp || importers.length > 0 ? firstMatch(code, called) : undefined;
  const evidence = [
    ...(call ? [cited(call, "Called")] : []),
    ...(setUp ? [cited(setUp, "Configured")] : []),
    mention
      ? { path: mention.path, line: mention.line, message: `Declared: ${name}` }
      : { path: importers[0]?.path, message: `Imported: ${name}` },
  ];
  const nextStep = `${setUp ? `Call ${name}` : `Set ${name} up at start, and call it`} where requests and failures are handled.`;
  if (call) return { score: 5, summary: `${name} is called.`, evidence, nextStep };
  if (setUp)
    return { score: 3.5, summary: `${name} is configured, and never called.`, evidence, nextStep };
  return { score: 2, summary: `${name} is declared, and never configured.`, evidence, nextStep };
}
