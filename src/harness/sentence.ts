const QUOTED = /'[^']*'|"(?:[^"\\]|\\.)*"/g;
const PRINTED = /\b(?:echo|printf) [^|;&]*/g;
// "make sure that…", "npm audit + Dependabot" and "git log analysis" all start with a launcher.
const ENGLISH =
  /^(?:the|that|whether|sure|through|should|than|and|or|of|via|with|using|against|[+–—→]|->|analysis|inspection|comparison)$/i;
const TAKES_ANY_WORD = /^(?:-.*|\{\}|run)$/;
const COMPARISON = /[<>]=? \d+ [a-z]+(?: |$)/i;

/** Whether text that bash would accept was written for a person. */
export function readsAsSentence(text: string): boolean {
  const bare = text.replace(QUOTED, "''").replace(PRINTED, "echo ");
  const words = bare.split(/\s+/);
  return (
    /^(?!Rscript)[A-Z][a-z]+$/.test(words[0] ?? "") ||
    /\s[a-z]+\.$/i.test(bare) ||
    COMPARISON.test(bare) ||
    words.some((word, at) => ENGLISH.test(word) && !TAKES_ANY_WORD.test(words[at - 1] ?? "-"))
  );
}
