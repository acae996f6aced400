import picomatch from "picomatch";
import { groupBy, unique } from "../../domain/collections.js";
import { pathMatcher } from "../../domain/globs.js";
import { folderOf, foldersAbove, joined } from "../../domain/paths.js";
import type { Component, ContractData, ContractRule, RuleOf } from "./contract-schema.js";

export type PathTest = (path: string) => boolean;

interface Owner {
  component: Component;
  owns: PathTest;
  shows: PathTest;
}

/** The steps of a pattern before any wildcard: the file or folder that holds all it can match. */
function homeOf(pattern: string): string {
  return /^(?:[\w.-]+(?:\/|$))*/.exec(joined(pattern))?.[0].replace(/\/$/, "") ?? "";
}

/** What a contract says about any path: who owns it, and which rules bear on it. */
export class Layout {
  readonly contract: ContractData;
  readonly isExcluded: PathTest;
  readonly #components: Map<string, Owner>;
  readonly #byHome: Map<string, { owner: Owner }[]>;
  readonly #candidates = new Map<string, Owner[]>();
  readonly #owners = new Map<string, string[]>();

  constructor(contract: ContractData) {
    this.contract = contract;
    this.isExcluded = pathMatcher(contract.exclude);
    this.#components = new Map(
      contract.components.map((component) => {
        const [inside, outside] = [pathMatcher(component.paths), pathMatcher(component.exclude)];
        const owns: PathTest = (path) => inside(path) && !outside(path);
        const shows = component.public ? pathMatcher(component.public) : () => true;
        return [component.id, { component, owns, shows }];
      }),
    );
    const homes = [...this.#components.values()].flatMap((owner) =>
      owner.component.paths.map((pattern) => ({ home: homeOf(pattern), owner })),
    );
    this.#byHome = groupBy(homes, ({ home }) => home);
  }

  component(id: string): Component | undefined {
    return this.#components.get(id)?.component;
  }

  ownersOf(path: string): string[] {
    let owners = this.#owners.get(path);
    if (!owners) {
      const claims = this.#candidatesFor(path).filter(({ owns }) => owns(path));
      owners = this.isExcluded(path) ? [] : claims.map(({ component }) => component.id);
      this.#owners.set(path, owners);
    }
    return owners;
  }

  /** Undefined for a file with no owner or with two: a tie is never broken. */
  readonly ownerOf = (path: string): string | undefined => {
    const owners = this.ownersOf(path);
    return owners.length === 1 ? owners[0] : undefined;
  };

  isPublic(id: string, path: string): boolean {
    return this.#components.get(id)?.shows(path) ?? false;
  }

  /** Tests paths against a list of component ids and paths. */
  select(selector: readonly string[]): PathTest {
    const ids = selector.filter((entry) => this.#components.has(entry));
    const matches = pathMatcher(selector.filter((entry) => !this.#components.has(entry)));
    return (path) => matches(path) || this.ownersOf(path).some((id) => ids.includes(id));
  }

  /** Tests whether a file has to obey a rule. */
  boundBy(rule: ContractRule): PathTest {
    const [named, exempt] = [this.#namedBy(rule), this.select(rule.allowedSources)];
    return (path) => named(path) && !exempt(path) && !this.isExcluded(path);
  }

  /** Gives the member that holds a path. A glob such as `src/features/*` stands for each thing that it matches. */
  memberFinder({ members }: RuleOf<"sibling-isolation">): (path: string) => string | undefined {
    const finders = members.map((member) => {
      const holds = this.select([member]);
      const matches = picomatch(joined(member.replace(/\/\*\*$/, "")) || ".", { dot: true });
      return (path: string) => {
        if (!holds(path)) return undefined;
        if (this.#components.has(member)) return member;
        return [path, ...foldersAbove(path)].findLast((part) => matches(part)) ?? member;
      };
    });
    return (path) => finders.map((find) => find(path)).find(Boolean);
  }

  /** Gives the first layer that holds a path, from 0 at the top, or else -1. */
  layerFinder({ layers }: RuleOf<"layer-order">): (path: string) => number {
    const tests = layers.map((layer) => this.select(layer));
    return (path) => tests.findIndex((holds) => holds(path));
  }

  /** Those with a home at or above a path, which spares holding every file against every component. */
  #candidatesFor(path: string): Owner[] {
    let candidates = this.#candidates.get(path);
    if (!candidates) {
      const above = path === "" ? [] : this.#candidatesFor(folderOf(path));
      const here = this.#byHome.get(path)?.map(({ owner }) => owner);
      candidates = here ? unique([...above, ...here]) : above;
      this.#candidates.set(path, candidates);
    }
    return candidates;
  }

  #namedBy(rule: ContractRule): PathTest {
    if (rule.kind === "sibling-isolation") return this.select(rule.members);
    if (rule.kind === "layer-order") return this.select(rule.layers.flat());
    if (rule.kind === "root-layout") return pathMatcher([rule.root]);
    return rule.source ? this.select(rule.source) : () => true;
  }
}
