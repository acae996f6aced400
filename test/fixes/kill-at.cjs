// Preloaded into harness-gc: kills it just before its KILL_AT-th step after a fix's journal is begun.
// A step is a write to a file or the start of a process.
const fs = process.getBuiltinModule("fs");
const childProcess = process.getBuiltinModule("child_process");

let steps = 0;
for (const [module, name] of [
  [fs, "renameSync"],
  [fs, "rmSync"],
  [fs, "chmodSync"],
  [childProcess, "spawn"],
]) {
  const original = module[name];
  module[name] = (...args) => {
    const hasBegun = steps > 0 || String(args[1]).endsWith("fix-in-progress.json");
    if (hasBegun && ++steps === Number(process.env.KILL_AT)) process.kill(process.pid, "SIGKILL");
    return original(...args);
  };
}
process.getBuiltinModule("module").syncBuiltinESMExports();
