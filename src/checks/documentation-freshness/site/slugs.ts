import { slug } from "github-slugger";
import type { Generator } from "./sites.js";

interface Scheme {
  slug: (title: string) => string;
  /** What stands between a repeated anchor and its number. */
  joiner?: string;
}

const unaccented = (title: string): string =>
  title.normalize("NFKD").replace(/[\u0300-\u036f]/g, "");
const ascii = (title: string): string =>
  title
    .normalize("NFKD")
    .replace(/[^ -~]/g, "")
    .toLowerCase();

export type Renderer = "github" | Exclude<Generator, "mintlify" | "docsify" | "other">;

const SCHEMES: Record<Renderer, Scheme> = {
  github: { slug },
  docusaurus: { slug },
  starlight: { slug },
  mkdocs: {
    slug: (title) =>
      ascii(title)
        .replace(/[^\w\s-]/g, "")
        .trim()
        .replace(/[-\s]+/g, "-"),
    joiner: "_",
  },
  vitepress: {
    slug: (title) =>
      unaccented(title)
        // An emoji's code is no text.
        .replace(/(?<=^|\s)(:[a-z\d_+-]+:)+(?=\s|$)/g, "")
        .replace(/[\s~`!@#$%^&*()\-_+=[\]{}|\\;:"'“”‘’<>,.?/]+/g, "-")
        .replace(/^-|-$/g, "")
        .replace(/^\d/, "_$&")
        .toLowerCase(),
  },
  mdbook: {
    slug: (title) =>
      title
        .trim()
        .replace(/[^\p{Alphabetic}\p{N}\s_-]/gu, "")
        .replace(/\s/g, "-")
        .toLowerCase(),
  },
  sphinx: {
    slug: (title) =>
      ascii(title)
        .replace(/[^a-z\d]+/g, "-")
        .replace(/^[-\d]+|-$/g, ""),
  },
};

export function isKnown(generator: string): generator is Renderer {
  return generator in SCHEMES;
}

/** The anchor that a renderer gives to each of a page's headings. */
export function slugsOf(titles: readonly string[], renderer: Renderer): string[] {
  const { slug, joiner = "-" } = SCHEMES[renderer];
  const counts = new Map<string, number>();
  return titles.map((title) => {
    const plain = slug(title);
    const count = counts.get(plain) ?? (plain === "" && renderer === "mkdocs" ? 1 : 0);
    counts.set(plain, count + 1);
    return count === 0 ? plain : `${plain}${joiner}${count}`;
  });
}

/** Generators differ in what they do with punctuation and accents, and agree on the rest. */
export function letters(anchor: string): string {
  return anchor
    .normalize("NFKD")
    .replace(/[^\p{L}\p{N}]/gu, "")
    .toLowerCase();
}
