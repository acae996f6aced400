// Preloaded into harness-gc. Once it holds the fix lock, each write to a file and each start of a process is a step.
// Just before step ACT_AT it runs the shell command ACT, and just before step KILL_AT it is killed.
const fs = process.getBuiltinModule("fs");
const childProcess = process.getBuiltinModule("child_process");
const { KILL_AT, ACT_AT, ACT, STEPS_FILE } = process.env;

let steps = 0;
let hasActed = false;
for (const [module, name] of [
  [fs, "renameSync"],
  [fs, "rmSync"],
  [fs, "chmodSync"],
  [childProcess, "spawn"],
]) {
  const original = module[name];
  module[name] = (...args) => {
    if (steps > 0 || /fix\.lock\.\d+$/.test(String(args[0]))) steps++;
    // A file is compared and replaced in two system calls, with no way to lock it between them.
    const isReplacing =
      /^(renameSync|rmSync)$/.test(name) && String(args[0]).startsWith(process.cwd());
    if (steps >= Number(ACT_AT) && !hasActed && !isReplacing) {
      hasActed = true;
      childProcess.spawnSync("sh", ["-c", ACT]);
    }
    if (steps === Number(KILL_AT)) process.kill(process.pid, "SIGKILL");
    return original(...args);
  };
}
process.getBuiltinModule("module").syncBuiltinESMExports();
if (STEPS_FILE) process.on("exit", () => fs.writeFileSync(STEPS_FILE, String(steps)));
