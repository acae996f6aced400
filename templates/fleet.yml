# Scans the systems of fleet.json in shards, keeps their history on a branch, and publishes the board.
# Copy this file to .github/workflows/, set the variable HARNESS_GC_SOURCE, and let Pages deploy from Actions.
# The board shows source lines of every system. Unless they are all public, make the Pages site private first.
name: Fleet

on:
  schedule:
    - cron: "17 6 * * 1" # Mondays, 06:17 UTC
  workflow_dispatch:

permissions: {}

concurrency:
  group: harness-gc-fleet
  cancel-in-progress: false

env:
  # Where harness-gc is installed from: a git URL or a tarball.
  HARNESS_GC_SOURCE: ${{ vars.HARNESS_GC_SOURCE }}
  HISTORY_BRANCH: fleet-history

defaults:
  run:
    shell: bash

jobs:
  scan:
    runs-on: ubuntu-latest
    timeout-minutes: 350
    permissions:
      contents: read
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4] # For more machines, count on.
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0 # For systems that are a path in this repository.
          persist-credentials: false
      - &node
        uses: actions/setup-node@v7
        with:
          node-version: 22
          package-manager-cache: false
      - &install
        name: Install harness-gc
        run: |
          case "$HARNESS_GC_SOURCE" in
            ./*.tgz | ./*.tar.gz) from="$PWD/$HARNESS_GC_SOURCE" ;;
            *://* | /*) from="$HARNESS_GC_SOURCE" ;;
            *)
              echo "::error::Set HARNESS_GC_SOURCE to the git URL or the tarball of harness-gc."
              exit 1
              ;;
          esac
          npm install --prefix "$RUNNER_TEMP/program" --no-audit --no-fund --allow-git=root --allow-remote=root -- "$from"
          "$RUNNER_TEMP/program/node_modules/.bin/harness-gc" --version
          echo "$RUNNER_TEMP/program/node_modules/.bin" >> "$GITHUB_PATH"
      # Install jscpd and semgrep here to have duplication and static analysis scored.
      - name: Scan this shard
        timeout-minutes: 330
        env:
          SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
          # For private systems, FLEET_TOKEN must be able to read their contents and issues.
          GITHUB_TOKEN: ${{ secrets.FLEET_TOKEN || github.token }}
        run: harness-gc fleet fleet.json --shard "$SHARD" --out "$RUNNER_TEMP/fleet"
      - uses: actions/upload-artifact@v7
        # What a shard finished counts, even if it then ran out of time.
        if: ${{ !cancelled() }}
        with:
          name: fleet-${{ matrix.shard }}
          path: ${{ runner.temp }}/fleet
          overwrite: true
          retention-days: 7

  board:
    needs: scan
    # The systems of a shard that failed show as missing or out of date.
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - *node
      - *install
      - name: Fetch the history
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          git init --quiet --initial-branch "$HISTORY_BRANCH" "$RUNNER_TEMP/fleet"
          cd "$RUNNER_TEMP/fleet"
          git config credential.helper '!gh auth git-credential'
          git remote add origin "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
          found=$(git ls-remote origin "refs/heads/$HISTORY_BRANCH")
          if [ -n "$found" ]; then git pull --quiet --depth 1 origin "refs/heads/$HISTORY_BRANCH"; fi
      - uses: actions/download-artifact@v8
        with:
          pattern: fleet-*
          merge-multiple: true
          path: ${{ runner.temp }}/fleet
      - name: Keep the history
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          cd "$RUNNER_TEMP/fleet"
          git add roster.json results
          if git diff --cached --quiet; then exit 0; fi
          git -c user.name=harness-gc -c user.email=harness-gc@noreply.invalid commit --quiet -m "Add a fleet scan"
          git push --quiet origin "HEAD:refs/heads/$HISTORY_BRANCH"
      - name: Write the board
        run: |
          harness-gc board "$RUNNER_TEMP/fleet"
          mkdir "$RUNNER_TEMP/site"
          cd "$RUNNER_TEMP/fleet"
          cp -R index.html ./*.csv systems criteria "$RUNNER_TEMP/site"
      - uses: actions/upload-pages-artifact@v5
        with:
          path: ${{ runner.temp }}/site

  publish:
    needs: board
    if: ${{ !cancelled() && needs.board.result == 'success' }}
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v5
