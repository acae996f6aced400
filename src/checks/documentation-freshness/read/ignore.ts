import { blankCode } from "./inline.js";

const MARKER = /harness-gc[-: ] ?ignore(?:-(file|start|end|next-line))?\b/;

/** Whether an ignore comment covers a line, counted from 1. */
export function ignoredLines(text: string): (line: number) => boolean {
  if (!MARKER.test(text)) return () => false;
  const ignored = new Set<number>();
  let inRange = false;
  let awaitsLine = false;
  let fence: string | undefined;
  for (const [index, line] of text.split("\n").entries()) {
    const marker = MARKER.exec(blankCode(line.replaceAll("<!--", "")).prose);
    if (marker?.[1] === "file") return () => true;
    if (marker || inRange || awaitsLine || fence) ignored.add(index + 1);
    if (fence && line.trim().startsWith(fence)) fence = undefined;
    else if (awaitsLine && /[^\s*/]/.test(line)) {
      fence = /^\s*(`{3,}|~{3,})/.exec(line)?.[1];
      awaitsLine = false;
    }
    if (marker?.[1] === "start" || marker?.[1] === "end") inRange = marker[1] === "start";
    else if (marker) {
      const standsAlone = /^[\s<!{/*#.-]*$/.test(marker.input.slice(0, marker.index));
      awaitsLine = standsAlone || marker[1] === "next-line";
    }
  }
  return (line) => ignored.has(line);
}
