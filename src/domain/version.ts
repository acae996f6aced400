declare const HARNESS_GC_VERSION: string;

/** The version in package.json, which the build writes in. */
export const VERSION: string = HARNESS_GC_VERSION;
