export type { Report } from "./domain/report.js";
