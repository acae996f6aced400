export const LABEL = "harness-gc";
export const TITLE_PREFIX = "[Harness GC] ";
export const DASHBOARD_TITLE = `${TITLE_PREFIX}Dashboard`;
export const DASHBOARD_ID = "main";
