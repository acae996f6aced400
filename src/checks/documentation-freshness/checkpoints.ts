const SHORT_HISTORY = 1000;
/** This many of the newest commits are always compared one by one. */
const SINGLE_STEPS = 100;
const AGE_PER_STEP = 4;

/** The commits to compare. Diffing all of a long history takes seconds, so there the steps lengthen with age. */
export function checkpoints<T>(commits: readonly T[]): readonly T[] {
  if (commits.length <= SHORT_HISTORY) return commits;
  let next = 0;
  return commits.filter((_, age) => {
    if (age < next && age < commits.length - 1) return false;
    next = age + (age < SINGLE_STEPS ? 1 : Math.floor(age / AGE_PER_STEP));
    return true;
  });
}

/** What to tell the user when not every commit was compared. */
export function samplingNote(commits: readonly string[]): string | undefined {
  const compared = checkpoints(commits).length;
  if (compared === commits.length) return undefined;
  return `History was sampled for identifiers, scripts and targets: ${compared} of ${commits.length} first-parent commits were compared, the newest ${SINGLE_STEPS} one by one. An older one that was short-lived may be missed. Paths were looked for in every commit.`;
}
