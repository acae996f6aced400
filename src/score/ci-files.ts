const CI_SYSTEMS: [name: string, marker: RegExp][] = [
  ["GitHub Actions", /^\.github\/workflows\//i],
  ["GitLab CI", /^\.gitlab-ci\.yml$/i],
  ["CircleCI", /^\.circleci\//i],
  ["Jenkins", /^jenkinsfile$/i],
  ["Travis CI", /^\.travis\.yml$/i],
  ["Azure Pipelines", /^azure-pipelines\.ya?ml$/i],
  ["Bitbucket Pipelines", /^bitbucket-pipelines\.yml$/i],
  ["Buildkite", /^\.buildkite\//i],
  ["Gitea or Forgejo Actions", /^\.(?:gitea|forgejo)\/workflows\//i],
];

/** The CI system that a file configures, if any. Notes and placeholders beside a pipeline configure none. */
export function ciSystemOf(path: string): string | undefined {
  if (/\.(?:md|txt|gitkeep|keep|gitignore|disabled)$/i.test(path)) return undefined;
  return CI_SYSTEMS.find(([, marker]) => marker.test(path))?.[0];
}

export function isPipeline(path: string): boolean {
  return ciSystemOf(path) !== undefined;
}
