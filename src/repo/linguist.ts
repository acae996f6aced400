import picomatch from "picomatch";

/** What one line of a .gitattributes file says. `undefined` is `!attribute`, which takes back what was said before. */
export interface LinguistLine {
  kind: "vendored" | "generated";
  value: boolean | undefined;
  matches: (path: string) => boolean;
}

const LINE = /^[ \t]*(?:"([^"\n]+)"|([^#\s]\S*))[ \t]+(.*linguist-.*)/gm;
const ATTRIBUTE = /(?<!\S)([-!]?)linguist-(vendored|generated)(?:=(\S*))?(?!\S)/g;
const AS_GIT = { dot: true, nobrace: true, noextglob: true, nonegate: true, strictSlashes: true };

/**
 * The linguist lines of the .gitattributes in `folder`, last first. `git check-attr` would cost a
 * process, and would add the attributes of the user's machine.
 */
export function linguistLines(text: string, folder: string): LinguistLine[] {
  const lines = [...text.matchAll(LINE)].flatMap(([, quoted, bare = "", attributes = ""]) => {
    const pattern = quoted ?? bare;
    const glob = pattern.includes("/") ? pattern.replace(/^\/(?=.)/, "") : `**/${pattern}`;
    const isMatch = picomatch(glob.replace(/[()]/g, "\\$&"), AS_GIT);
    return [...attributes.matchAll(ATTRIBUTE)].map(([, sign, kind, value]) => ({
      kind: kind as LinguistLine["kind"],
      value: sign === "!" ? undefined : sign === "" && value !== "false",
      matches: (path: string) => isMatch(path.slice(folder ? folder.length + 1 : 0)),
    }));
  });
  return lines.reverse();
}
