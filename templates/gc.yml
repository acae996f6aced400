# Garbage collection: runs the rules of HARNESS.md that are due, and files what they find.
# Written by `harness-gc init`. A new rule needs no edit here; after the first daily one, run init again.
# The setup block and HARNESS_GC_SOURCE are yours. Edit anything else, and init no longer updates this file.
# harness-gc template 1
name: Garbage Collection

on:
  schedule:
    - cron: "0 9 * * 1" # Mondays, 09:00 UTC
    #@if daily
    - cron: "0 9 * * 0,2-6" # The other days, for daily rules
    #@end
  workflow_dispatch:
    inputs:
      rule:
        description: One rule's name or id. Leave it empty to run them all, due or not.
        type: string
        required: false

permissions: {}

concurrency:
  group: harness-gc
  cancel-in-progress: false

#@if source
env:
  # Where harness-gc is installed from: a git URL or a tarball.
  #@insert source

#@end
defaults:
  run:
    shell: bash

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 120
    permissions:
      contents: read
      issues: read
      checks: read
      statuses: read
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
          persist-credentials: false
      #@insert install
      # setup: install what the rules need, from here
      #@insert setup
      # setup: to here
      - name: Run the rules
        env:
          RULE: ${{ inputs.rule }}
          GITHUB_TOKEN: ${{ github.token }}
          #@if agent
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
          #@insert tokens
          #@end
        run: |
          # Only the dashboard issue remembers a run, so one that is never published stays due.
          export HARNESS_GC_HOME="$RUNNER_TEMP/harness-gc-state"
          mkdir -p "$RUNNER_TEMP/harness-gc"
          options=(--trust-commands --patch "$RUNNER_TEMP/harness-gc/fixes.patch")
          #@if agent
          options+=(--agent --max-run-tokens "$MAX_RUN_TOKENS")
          #@end
          if [ "$GITHUB_EVENT_NAME" = schedule ]; then options+=(--due); fi
          if [ -n "$RULE" ]; then options+=(-- "$RULE"); fi
          harness-gc run --format json --output "$RUNNER_TEMP/harness-gc/report.json" "${options[@]}"
      - name: Annotate and summarise
        if: ${{ !cancelled() }}
        run: harness-gc report "$RUNNER_TEMP/harness-gc/report.json" --format github
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: harness-gc
          path: ${{ runner.temp }}/harness-gc
          if-no-files-found: error
          overwrite: true

  publish:
    needs: check
    # A fix that failed does not keep the findings from being filed.
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: read
      issues: write
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      #@insert install
      - uses: actions/download-artifact@v8
        with:
          name: harness-gc
          path: ${{ runner.temp }}/harness-gc
      - name: File issues
        env:
          GITHUB_TOKEN: ${{ github.token }}
        run: harness-gc publish "$RUNNER_TEMP/harness-gc/report.json" --fail-on broken
  #@if pull-requests

  pull-request:
    needs: check
    if: ${{ !cancelled() && (github.event_name == 'schedule' || github.ref_name == github.event.repository.default_branch) }}
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: write
      pull-requests: write
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
          persist-credentials: false
      #@insert install
      - uses: actions/download-artifact@v8
        with:
          name: harness-gc
          path: ${{ runner.temp }}/harness-gc
      - name: Put the patch through the fix gate
        run: |
          git config user.name harness-gc
          git config user.email harness-gc@noreply.invalid
          harness-gc apply "$RUNNER_TEMP/harness-gc/fixes.patch" --yes
      - name: Keep one pull request
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          branch=harness-gc/fixes
          if [ "$(git rev-parse HEAD)" = "$GITHUB_SHA" ]; then
            echo "There is nothing to fix."
            exit 0
          fi
          pushed=$(git rev-parse --verify --quiet "refs/remotes/origin/$branch" || true)
          if [ -n "$pushed" ]; then
            hands=$(git log --format='%ae%n%ce' "$GITHUB_SHA..$pushed" | sort -u)
            if [ -n "$hands" ] && [ "$hands" != "$(git config user.email)" ]; then
              echo "::warning::$branch holds a person's commit, so it was left alone. Delete the branch when you are done with it."
              exit 0
            fi
          fi
          if [ -z "$pushed" ] || ! git diff --quiet "$pushed" HEAD --; then
            # The lease refuses the push if anyone has pushed since the checkout.
            git -c credential.helper='!gh auth git-credential' \
              push --force-with-lease="refs/heads/$branch:$pushed" origin "HEAD:refs/heads/$branch"
          fi
          open=$(gh pr list --head "$branch" --state open --json number,isCrossRepository --jq '.[] | select(.isCrossRepository | not) | .number')
          if [ -z "$open" ]; then
            gh pr create --head "$branch" --base "$GITHUB_REF_NAME" --title "Apply harness-gc fixes" \
              --body "The verified fixes of the Auto-fix rules in HARNESS.md. Each run renews this branch, until a person commits to it."
          fi
  #@end
