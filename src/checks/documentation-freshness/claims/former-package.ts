import { nameOf } from "../../../domain/paths.js";
import { readableText } from "../../../domain/text.js";
import type { Search } from "../../../repo/history/losses.js";
import { type Candidate, inCommit, showCommand } from "../candidate.js";
import type { ClaimKind } from "../claim-kind.js";
import type { Claim, Found } from "../claim.js";
import { isProse } from "../documents.js";
import { lostFacts } from "../judge/lost-facts.js";
import { projectOf } from "../judge/project.js";
import { manifestOf } from "../manifests.js";
import { GO_FENCE, GO_IMPORT, tellsOfChange } from "../read/samples.js";
import { locate } from "../read/words.js";
import { isUnder } from "../tree.js";

export interface Facts {
  /** The manifest that would give the package its name. */
  manifest: string;
}

const IMPORTS: readonly (readonly [manifest: string, fence: RegExp, RegExp])[] = [
  ["pyproject.toml", /^py(thon3?|con)?$/i, /^[ \t>]*(?:from|import) (\w+)/dgm],
  ["go.mod", GO_FENCE, GO_IMPORT],
  [
    "package.json",
    /^([cm]?[jt]sx?|(java|type)script)$/i,
    /(?: from |\brequire\()["']((?:@[\w-]+\/)?\w[\w.-]*)/dg,
  ],
];
const INSTALLS: readonly (readonly [manifest: string, RegExp])[] = [
  ["pyproject.toml", /^(?:pip[3x]? install|uv (?:add|(?:pip|tool) install)|poetry add)$/],
  ["go.mod", /^go (?:get|install)$/],
  ["package.json", /^(?:npm|pnpm|yarn|bun) (?:i|install|add)$/],
  ["Cargo.toml", /^cargo (?:add|install)$/],
  ["composer.json", /^composer (?:global )?require$/],
];
const GO_MAJOR = /[/.]v\d+$/;

const SEARCH: Search<"own" | "other"> = {
  name: "former-packages",
  key: "",
  covers: (path) => INSTALLS.some(([manifest]) => manifest === path),
  read(path, bytes) {
    const { name, dependencies } = manifestOf(path, readableText(bytes));
    const held = new Map<string, "own" | "other">(
      path === "go.mod" ? dependencies.map((one) => [keyOf(path, one), "other"]) : [],
    );
    return name ? held.set(keyOf(path, name), "own") : held;
  },
};

/** A sample imports or installs the project by its present name, and a Go dependency at the major version that is in use. */
export const formerPackage: ClaimKind<Facts> = {
  read: {
    code(text, fence, { format }) {
      const [manifest, , pattern] = IMPORTS.find(([, fences]) => fences.test(fence)) ?? [];
      if (!manifest || !pattern || !isProse(format) || tellsOfChange(text)) return [];
      return locate(text, pattern, (written) => packageIn(written, manifest));
    },
    command(words) {
      const verb = words.findIndex((word) => /^(i|install|add|get|require)$/.test(word)) + 1;
      const start = words.slice(0, verb).join(" ");
      const [manifest] = (verb > 1 && INSTALLS.find(([, pattern]) => pattern.test(start))) || [];
      if (!manifest) return [];
      return words
        .slice(verb)
        .flatMap((word) => /^@?\w[\w./-]*/.exec(word)?.[0] ?? [])
        .map((written) => packageIn(written, manifest));
    },
  },
  async judge(claims, evidence) {
    const { tree, past } = evidence;
    const { manifests, packages } = projectOf(evidence);
    const known = [...manifests].flatMap(([path, { name = "", dependencies }]) =>
      [name, ...dependencies].map((one) => keyOf(nameOf(path), one)),
    );
    const current = new Set(known);
    const open = claims.filter(({ manifest, name, text }) => {
      const own = manifests.get(manifest);
      if (!own?.name || own.isPrivate || current.has(keyOf(manifest, name))) return false;
      // A Go module may lie within another, and Python's import name need not be the one that is installed.
      if (manifest === "go.mod")
        return !known.some((one) => `go.mod ${text}/`.startsWith(`${one}/`));
      return [`${name}/__init__.py`, `${name}.py`].every((file) => !tree.endingIn(file).length);
    });
    const successorOf = (manifest: string, name: string, value: string): string | undefined => {
      const own = manifests.get(manifest);
      if (value === "own") return own?.name;
      const stem = (module: string): string => nameOf(module.replace(GO_MAJOR, ""));
      return own?.dependencies.find((one) => GO_MAJOR.test(one) && stem(one) === stem(name));
    };
    const lost = await lostFacts(
      open,
      {
        what: "Former package names",
        search: SEARCH,
        keyOf: ({ manifest, name }) => keyOf(manifest, name),
        pick: ({ manifest, name }, all) =>
          all.find(({ value }) => successorOf(manifest, name, value)),
      },
      past,
    );
    // Go fetches the first major version for a path that names none, whenever it was written.
    const module = manifests.get("go.mod")?.name ?? "";
    const lacksMajor = ({ manifest, name, text, document }: Claim<Facts>): boolean =>
      manifest === "go.mod" &&
      name !== module &&
      name === module.replace(GO_MAJOR, "") &&
      ![...packages].some((own) => isUnder(`${text}/`, own)) &&
      !manifests.get(manifest)?.dependencies.some((one) => isUnder(`${text}/`, one)) &&
      !tree.read(document.path, [])?.includes(`${text}@v`);
    const withMajor = (claim: Claim<Facts>): Candidate => ({
      claim,
      kind: "stale-dependency",
      subject: `package ${claim.name}`,
      message: `\`${claim.name}\` lacks the major version that go.mod gives the module.`,
      remedy: `Write it for \`${module}\`.`,
      evidence: `go.mod declares ${module}.`,
      isOwnName: true,
      successors: [module],
    });
    const renamed = lost
      .filter(([claim]) => !lacksMajor(claim))
      .map(([claim, { path, commit, value }]) => {
        const now = successorOf(claim.manifest, claim.name, value) ?? "";
        const namesBoth = claims.some(
          (one) => one.document === claim.document && one.inCommand && one.name === now,
        );
        return {
          claim,
          kind: "stale-dependency",
          subject: `package ${claim.name}`,
          message: `${path} lost the name \`${claim.name}\` ${inCommit(commit)}, and has \`${now}\` now.`,
          remedy: `Write it for \`${now}\`.`,
          evidence: `${showCommand(commit)} changes the name in ${path}, and no manifest has the old one now.`,
          commit,
          mustPredate: true,
          successors: [now],
          doubt:
            claim.inCommand && namesBoth
              ? "the page installs both, so it may mean the old one"
              : undefined,
        };
      });
    return [...renamed, ...claims.filter(lacksMajor).map(withMajor)];
  },
};

/** A Go import names a package within a module. */
function packageIn(text: string, manifest: string): Found<Facts> {
  const module = manifest === "go.mod" && /^.*?[/.]v\d+(?=\/|$)|^[^/]+\/[^/]+\/[^/]+/.exec(text);
  return { text, name: module ? module[0] : text, manifest };
}

function keyOf(manifest: string, name: string): string {
  return `${manifest} ${manifest.endsWith(".toml") ? name.toLowerCase().replaceAll("_", "-") : name}`;
}
