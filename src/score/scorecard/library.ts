import { readPackageJson } from "../../repo/package-json.js";
import type { Tree } from "../tree.js";
import { infrastructureFiles, isKubernetes } from "./deploy-files.js";
import { sourcesOf } from "./sources.js";
import { settingsFiles } from "./text-search.js";

const PYTHON_MANIFEST = /(?:^|\/)(?:pyproject\.toml|setup\.(?:py|cfg))$/;

/** Manifests, and what in each says that the project is published for others to install. */
const PUBLISHED: [file: RegExp, sign: RegExp][] = [
  [PYTHON_MANIFEST, /^\s*classifiers\b/m],
  [/(?:^|\/)Cargo\.toml$/, /^\[lib\]|^(?:description|categories|keywords)\b/m],
  [/\.gemspec$|(?:^|\/)\.goreleaser\.ya?ml$/, /\S/],
  [/(?:^|\/)Package\.swift$/, /\.library\(/],
  [/\.(?:csproj|props)$/, /<(?:PackageId|PackageTags|IsPackable>true|GeneratePackageOnBuild)/],
  [/(?:^|\/)build\.gradle(?:\.kts)?$/, /maven[-.]publish|java-library/],
  [/(?:^|\/)pom\.xml$/, /<distributionManagement>|central-publishing|nexus-staging/],
  [/(?:^|\/)composer\.json$/, /"type":\s*"library"/],
  [/(?:^|\/)mix\.exs$/, /\bpackage:/],
  [/(?:^|\/)CMakeLists\.txt$|\.pc\.in$/, /\binstall\(|^Libs:/m],
];
/** Services are packaged too, so this counts only where the source starts no server. */
const PACKAGED: typeof PUBLISHED = [[PYTHON_MANIFEST, /^\[build-system\]|\bsetup\(/m]];
const WEBSITE = /(?:^|\/)(?:docs?|www|website|site)\//;
const RUNS_A_SERVICE =
  /(?:^|\/)(?:Procfile|fly\.toml|(?:serverless|render|appspec|Chart)\.ya?ml)$|\.(?:tf|nomad)$/;
const SERVES =
  /\.listen\(|\bListenAndServe|\b(?:FastAPI|Flask)\(|\bget_[aw]sgi_application\(|@SpringBootApplication|\bWebApplication\.Create|\b(?:axum::serve|HttpServer::new)\(/;

/**
 * The file that shows the repository to be a library or a tool that others install, when nothing shows
 * that it is also run as a service. Without such evidence it is taken for a service.
 */
export async function libraryManifest(tree: Tree): Promise<string | undefined> {
  const isDeployed = infrastructureFiles(tree).some(
    ({ path, text }) =>
      !WEBSITE.test(path) &&
      (RUNS_A_SERVICE.test(path) || isKubernetes(text) || /^EXPOSE /m.test(text)),
  );
  if (isDeployed) return undefined;
  const packages = settingsFiles(tree, /(?:^|\/)package\.json$/).map(({ path }) => ({
    path,
    fields: readPackageJson(tree.repo, path) ?? {},
  }));
  const publishing = (keys: string[]): string | undefined =>
    packages.find(({ fields }) => !fields.private && keys.some((key) => key in fields))?.path;
  const sources = (await sourcesOf(tree)).filter(({ path }) => !WEBSITE.test(path));
  const isRootPublic = packages.some(
    ({ path, fields }) => path === "package.json" && !fields.private,
  );
  const hasApps = sources.some(({ path }) => /^(?:apps|services)\//.test(path));
  // A web framework starts servers too, so a package that says what it exports needs no other proof.
  const exporting =
    isRootPublic || !hasApps ? publishing(["exports", "files", "bin", "types"]) : undefined;
  if (exporting) return exporting;
  if (hasApps) return undefined;
  const declaring = (signs: typeof PUBLISHED): string | undefined =>
    signs.flatMap(([file, sign]) =>
      settingsFiles(tree, file).filter(({ text }) => sign.test(text)),
    )[0]?.path;
  const published = declaring(PUBLISHED);
  if (published || sources.some(({ text }) => SERVES.test(text))) return published;
  const go = sources.filter(({ stack }) => stack === "Go");
  const isGoLibrary =
    tree.files.includes("go.mod") &&
    go.some(({ text }) => /^func [A-Z]/m.test(text)) &&
    !go.some(({ text }) => /^package main$/m.test(text));
  return declaring(PACKAGED) ?? publishing(["main"]) ?? (isGoLibrary ? "go.mod" : undefined);
}

export function notAService(manifest: string): string {
  return `Going by ${manifest}, this is a library or a tool, and no deployed service.`;
}
