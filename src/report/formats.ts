export const FORMATS = ["text", "markdown", "json", "sarif", "github"] as const;
export type Format = (typeof FORMATS)[number];
