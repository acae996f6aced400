import { groupBy, once } from "../../domain/collections.js";
import type { Gap } from "../../domain/outcome.js";
import { listSome } from "../../domain/text.js";
import { type Dependency, packageKey } from "./model.js";
import { isPublicNpm, isUnder, scopeOf } from "./npm-config.js";
import {
  depsDevReleases,
  goReleases,
  type Lookup,
  NPM_HEADERS,
  npmReleases,
  type Releases,
} from "./releases.js";
import { Service } from "./service.js";
import type { Survey, SurveyContext } from "./survey.js";
import { highestMajor, majorOf } from "./versions.js";

const DEPS_URL = "https://api.deps.dev";
const MOST_PACKAGES = 3000;

export interface Outdated extends Dependency {
  releases: Omit<Releases, "versions">;
  majorsBehind: number;
}

interface OutdatedAnswers {
  outdated: Outdated[];
  gaps: Gap[];
  /** How many packages were compared with their latest version. */
  checked: number;
  /** Why a service gave no answer at all. */
  outages: string[];
}

/** The direct dependencies that are more than `threshold` major versions behind. */
export async function findOutdated(
  context: SurveyContext,
  survey: Survey,
  threshold: number,
): Promise<OutdatedAnswers> {
  const sourceOf = sources(context, survey);
  const withheld = new Set(survey.withheld);
  const askable = [...survey.open, ...survey.withheld].flatMap((dependency) => {
    const isDirect = dependency.use !== "transitive" && dependency.origin === "registry";
    const service = isDirect && sourceOf(dependency, withheld.has(dependency));
    return service ? [{ dependency, service }] : [];
  });
  const packages = [...groupBy(askable, ({ dependency }) => packageKey(dependency)).values()];
  const answers: OutdatedAnswers = { outdated: [], gaps: [], checked: 0, outages: [] };
  const missed: { dependency: Dependency; service: Service; cause: string }[] = [];
  const lookups = await Promise.all(
    packages
      .slice(0, MOST_PACKAGES)
      .map(async ([first]) => first && lookUp(first.service, first.dependency, threshold)),
  );
  packages.forEach((places, at) => {
    const found = lookups[at];
    if (typeof found === "object") answers.checked++;
    for (const { dependency, service } of places) {
      if (typeof found === "object") answers.outdated.push(...behind(dependency, found, threshold));
      else missed.push({ dependency, service, cause: causeOf(found, service) });
    }
  });
  for (const [why, listed] of groupBy(missed, (it) => `${it.service.name}: ${it.cause}`)) {
    const names = [...new Set(listed.map(({ dependency }) => dependency.name))];
    const [path, ...otherPaths] = new Set(listed.map(({ dependency }) => dependency.path));
    const message = `The latest version of ${listSome(names)} is not known (${why}).`;
    answers.gaps.push({ path: otherPaths.length === 0 ? path : undefined, message });
  }
  // A private registry that is down is only a gap, unless there was nothing else to ask about.
  const isNeeded = (it: Dependency): boolean => !withheld.has(it) || survey.open.length === 0;
  const needed = new Set(missed.filter((it) => isNeeded(it.dependency)).map((it) => it.service));
  const down = [...needed].filter(({ isDown }) => isDown);
  return {
    ...answers,
    outages: down.map((it) => `${it.name} could not be asked (${it.failure}).`),
  };
}

/** Gives the service that knows a package's versions. A private package is asked for only at the private registry that it comes from. */
function sources(
  { env, signal }: SurveyContext,
  { npm }: Survey,
): (dependency: Dependency, isPrivate: boolean) => Service | undefined {
  const depsDev = once(() => new Service("deps.dev", env.HARNESS_GC_DEPS_URL || DEPS_URL, signal));
  const registries = new Map<string, Service>();
  return ({ ecosystem, name, path, registry }, isPrivate) => {
    if (ecosystem !== "npm" || !npm) return isPrivate ? undefined : depsDev();
    const scoped = npm.scopes.get(scopeOf(name));
    const url = scoped ?? npm.registryOf(path);
    const isItsOwn = scoped !== undefined || (npm.hasLogin(url) && isUnder(registry ?? url, url));
    if (isPrivate && (!isItsOwn || isPublicNpm(url))) return undefined;
    const label = scoped ? `The registry of ${scopeOf(name)}` : "The npm registry";
    const service =
      registries.get(url) ??
      new Service(label, url, signal, { ...npm.options, headers: NPM_HEADERS });
    registries.set(url, service);
    return service;
  };
}

function lookUp(service: Service, dependency: Dependency, threshold: number): Promise<Lookup> {
  const { ecosystem, name } = dependency;
  if (ecosystem === "npm") return npmReleases(service, name);
  return ecosystem === "go"
    ? goReleases(service, dependency, threshold)
    : depsDevReleases(service, ecosystem, name);
}

function causeOf(found: "not-found" | "failed" | undefined, service: Service): string {
  if (found === undefined) return `only ${MOST_PACKAGES} packages are asked for`;
  return found === "not-found" ? "no such package" : String(service.failure);
}

function behind(dependency: Dependency, releases: Releases, threshold: number): Outdated[] {
  const { version } = dependency;
  const major = version ? majorOf(version) : highestMajor(dependency, releases);
  const majorsBehind = (majorOf(releases.latest) ?? NaN) - (major ?? NaN);
  return majorsBehind > threshold ? [{ ...dependency, releases, majorsBehind }] : [];
}
