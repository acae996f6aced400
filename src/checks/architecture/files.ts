export const CONTRACT_FILE = ".harness-gc/architecture.json";
export const BASELINE_FILE = ".harness-gc/baseline.json";
