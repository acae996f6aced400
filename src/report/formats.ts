export const FORMATS = ["text", "markdown", "json", "sarif", "github", "html"] as const;
export type Format = (typeof FORMATS)[number];
