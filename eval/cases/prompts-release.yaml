rule: command-prompt-sync
files:
  commands/release.md: |
    # /release

    1. Run the whole test suite, and stop if it fails.
    2. Raise the version and write the changelog entry.
    3. Open a pull request, and wait for a maintainer to approve it.
  .github/prompts/release.prompt.md: |
    ---
    description: Prepare a release
    ---

    Start with all the tests; a failure ends the release.
    Then bump the version number and add to the changelog.
    Finish by opening a pull request for a maintainer's approval.
  commands/triage.md: |
    # /triage

    Label each new issue as bug, feature or question. Close none of them.
  .github/prompts/triage.prompt.md: |
    ---
    description: Sort new issues
    ---

    Give every new issue one label: question, feature or bug. Leave all of them open.
drift:
  - name: review is skipped
    edits:
      - path: .github/prompts/release.prompt.md
        old: opening a pull request for a maintainer's approval
        new: pushing the commit straight to main
    at:
      - { path: .github/prompts/release.prompt.md, text: straight to main }
      - { path: commands/release.md, text: Open a pull request }
