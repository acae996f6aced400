const SHORT_HISTORY = 1000;
/** This many of the newest commits are always compared one by one. */
const SINGLE_STEPS = 100;
const AGE_PER_STEP = 4;

/**
 * The commits to compare, of a main line given newest first. Diffing all of a long history takes seconds, so
 * there the steps lengthen with age. They count from the first commit, so that a new commit leaves most as they were.
 */
export function checkpoints<T>(commits: readonly T[]): readonly T[] {
  if (commits.length <= SHORT_HISTORY) return commits;
  const earlyBy = (age: number): number =>
    (commits.length - 1 - age) % (1 << (31 - Math.clz32(age / AGE_PER_STEP)));
  // The single steps reach to a checkpoint, or each new commit would change the first long one.
  const kept = commits.slice(0, SINGLE_STEPS + earlyBy(SINGLE_STEPS) + 1);
  for (let age = kept.length; age < commits.length;) {
    // Strides only double, so none of the commits passed over is a multiple of a later one.
    const early = earlyBy(age);
    if (early === 0) kept.push(commits[age] as T);
    age += early || 1;
  }
  return kept;
}

/** What to tell the user when not every commit was compared. `what` was looked for. */
export function samplingNote(commits: readonly unknown[], what: string): string | undefined {
  const compared = checkpoints(commits).length;
  if (compared === commits.length) return undefined;
  return (
    `History was sampled for ${what}: ${compared} of ${commits.length} first-parent commits were compared, the newest ${SINGLE_STEPS} one by one. ` +
    `An older one that was short-lived may be missed.`
  );
}
