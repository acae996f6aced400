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

/** The CI system that a file configures, if any. */
export function ciSystemOf(path: string): string | undefined {
  return CI_SYSTEMS.find(([, marker]) => marker.test(path))?.[0];
}

/** A file that CI runs, as against the notes that are kept beside it. */
export function isPipeline(path: string): boolean {
  return ciSystemOf(path) !== undefined && !/\.(?:md|txt)$/i.test(path);
}
