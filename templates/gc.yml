# Garbage collection: runs the rules of HARNESS.md that are due, and files what they find.
# Written by `harness-gc init`. A new rule needs no edit here; after the first daily one, run init again.
# The setup block and HARNESS_GC_SOURCE are yours. Edit anything else, and init no longer updates this file.
# harness-gc template 2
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

#@if declined
# No pull requests: `harness-gc init --pull-requests` turns them on.
#@end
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
    name: harness-gc check
    #@insert runner
    timeout-minutes: 120
    permissions:
      contents: read
      issues: read
      actions: read
      checks: read
      statuses: read
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
          persist-credentials: false
      #@insert install
      - name: Set up bubblewrap
        run: |
          # A machine of your own is left as it is.
          if [ "${RUNNER_ENVIRONMENT:-}" = github-hosted ]; then
            { sudo apt-get update -qq && sudo apt-get install -y -qq bubblewrap; } || true
            # Ubuntu 24.04 denies it the user namespace that it needs.
            sudo sysctl -qw kernel.apparmor_restrict_unprivileged_userns=0 || true
          fi
          if bwrap --ro-bind / / true; then
            echo "bubblewrap works here."
          else
            echo "::notice::bubblewrap does not work here. Fixes are still made in a copy, but a write by another command is only detected, not prevented."
          fi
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
          options=(--trust-commands --patch-dir "$RUNNER_TEMP/harness-gc/fixes")
          #@if agent
          options+=(--agent --max-run-tokens "$MAX_RUN_TOKENS")
          #@end
          if [ "$GITHUB_EVENT_NAME" = schedule ]; then options+=(--due); fi
          if [ -n "$RULE" ]; then options+=(-- "$RULE"); fi
          harness-gc run --format json --output "$RUNNER_TEMP/harness-gc/report.json" "${options[@]}"
      - name: Annotate and summarise
        if: ${{ !cancelled() }}
        run: harness-gc report "$RUNNER_TEMP/harness-gc/report.json" --format github
      #@if snapshot
      - name: Take a snapshot if one is due
        env:
          GITHUB_TOKEN: ${{ github.token }}
        if: ${{ !cancelled() && !inputs.rule }}
        run: |
          export HARNESS_GC_HOME="$RUNNER_TEMP/harness-gc-state"
          harness-gc snapshot --due --trust-commands
          git ls-files -z --others --exclude-standard -- '*-snapshot.md' | xargs -0 -r git add --intent-to-add --
          git diff -- '*-snapshot.md' > "$RUNNER_TEMP/harness-gc/snapshot.patch"
      #@end
      #@insert upload

  publish:
    name: harness-gc publish
    needs: check
    # A fix that failed does not keep the findings from being filed.
    if: ${{ !cancelled() }}
    #@insert runner
    timeout-minutes: 30
    permissions:
      contents: read
      issues: write
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      #@insert install
      #@insert download
      - name: File issues
        env:
          GITHUB_TOKEN: ${{ github.token }}
        run: |
          harness-gc publish "$RUNNER_TEMP/harness-gc/report.json" --format json --output "$RUNNER_TEMP/harness-gc/filed.json"
          harness-gc report "$RUNNER_TEMP/harness-gc/filed.json" --fail-on broken
      #@if fixes
      # filed.json has the issue numbers that a pull request closes.
      #@insert upload
      #@end
  #@if proposes

  pull-request:
    name: harness-gc pull requests
    needs: [check, publish]
    if: ${{ !cancelled() && (github.event_name == 'schedule' || github.ref_name == github.event.repository.default_branch) }}
    #@insert runner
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
      #@insert download
      - name: Keep the pull requests
        env:
          GH_TOKEN: ${{ github.token }}
          GH_ENTERPRISE_TOKEN: ${{ github.token }}
        run: |
          #@insert propose
  #@end
