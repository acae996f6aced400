# Garbage collection: runs the rules of HARNESS.md that are due, and files what they find.
# Written by `harness-gc init`. A new rule needs no edit here; after the first daily one, run init again.
# The setup block and HARNESS_GC_SOURCE are yours. Edit anything else, and init no longer updates this file.
# harness-gc template 2 (060eb3b6)
name: Garbage Collection

on:
  schedule:
    - cron: "0 9 * * 1" # Mondays, 09:00 UTC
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

env:
  # Where harness-gc is installed from: a git URL or a tarball.
  HARNESS_GC_SOURCE: "."

defaults:
  run:
    shell: bash

jobs:
  check:
    name: harness-gc check
    runs-on: ubuntu-latest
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
      - uses: actions/setup-node@v7
        with:
          node-version: 22
          package-manager-cache: false
      - name: Install harness-gc
        run: |
          case "$HARNESS_GC_SOURCE" in
            ./*.tgz | ./*.tar.gz) from="$PWD/$HARNESS_GC_SOURCE" ;;
            .) from="git+file://$PWD" ;;
            *://* | /*) from="$HARNESS_GC_SOURCE" ;;
            *)
              echo "::error::Set HARNESS_GC_SOURCE to the git URL or the tarball of harness-gc."
              exit 1
              ;;
          esac
          npm install --prefix "$RUNNER_TEMP/harness-gc-program" --no-audit --no-fund --allow-git=root --allow-remote=root -- "$from"
          mkdir -p "$RUNNER_TEMP/bin"
          ln -sf "$RUNNER_TEMP/harness-gc-program/node_modules/.bin/harness-gc" "$RUNNER_TEMP/bin/"
          "$RUNNER_TEMP/bin/harness-gc" --version
          echo "$RUNNER_TEMP/bin" >> "$GITHUB_PATH"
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
      - name: Install gitleaks
        env:
          VERSION: 8.30.1
          SHA256: 551f6fc83ea457d62a0d98237cbad105af8d557003051f41f3e7ca7b3f2470eb
        run: |
          cd "$RUNNER_TEMP"
          curl -fsSL --retry 3 -o gitleaks.tar.gz "https://github.com/gitleaks/gitleaks/releases/download/v$VERSION/gitleaks_${VERSION}_linux_x64.tar.gz"
          echo "$SHA256  gitleaks.tar.gz" | sha256sum --check
          mkdir -p bin
          tar -xzf gitleaks.tar.gz -C bin gitleaks
          echo "$RUNNER_TEMP/bin" >> "$GITHUB_PATH"
      - name: Install the project's Node dependencies
        continue-on-error: true # The rules that do not need them still run.
        run: |
          npm ci
      # setup: to here
      - name: Run the rules
        env:
          RULE: ${{ inputs.rule }}
          GITHUB_TOKEN: ${{ github.token }}
        run: |
          # Only the dashboard issue remembers a run, so one that is never published stays due.
          export HARNESS_GC_HOME="$RUNNER_TEMP/harness-gc-state"
          mkdir -p "$RUNNER_TEMP/harness-gc"
          options=(--trust-commands --patch-dir "$RUNNER_TEMP/harness-gc/fixes")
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
    name: harness-gc publish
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
      - uses: actions/setup-node@v7
        with:
          node-version: 22
          package-manager-cache: false
      - name: Install harness-gc
        run: |
          case "$HARNESS_GC_SOURCE" in
            ./*.tgz | ./*.tar.gz) from="$PWD/$HARNESS_GC_SOURCE" ;;
            .) from="git+file://$PWD" ;;
            *://* | /*) from="$HARNESS_GC_SOURCE" ;;
            *)
              echo "::error::Set HARNESS_GC_SOURCE to the git URL or the tarball of harness-gc."
              exit 1
              ;;
          esac
          npm install --prefix "$RUNNER_TEMP/harness-gc-program" --no-audit --no-fund --allow-git=root --allow-remote=root -- "$from"
          mkdir -p "$RUNNER_TEMP/bin"
          ln -sf "$RUNNER_TEMP/harness-gc-program/node_modules/.bin/harness-gc" "$RUNNER_TEMP/bin/"
          "$RUNNER_TEMP/bin/harness-gc" --version
          echo "$RUNNER_TEMP/bin" >> "$GITHUB_PATH"
      - uses: actions/download-artifact@v8
        with:
          name: harness-gc
          path: ${{ runner.temp }}/harness-gc
      - name: File issues
        env:
          GITHUB_TOKEN: ${{ github.token }}
        run: |
          harness-gc publish "$RUNNER_TEMP/harness-gc/report.json" --format json --output "$RUNNER_TEMP/harness-gc/filed.json"
          harness-gc report "$RUNNER_TEMP/harness-gc/filed.json" --fail-on broken
