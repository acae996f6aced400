import { publicReport, publicScore } from "../domain/secret-places.js";
import type { Scan } from "./job.js";

/** A scan as anyone may read it: nothing in it says where a secret is. */
export function publicScan<T extends Scan>(scan: T): T {
  if (scan.status !== "scanned") return scan;
  return { ...scan, report: publicReport(scan.report), score: publicScore(scan.score) };
}
