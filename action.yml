name: harness-gc
description: Run the Garbage Collection rules of HARNESS.md. Check the repository out first, with fetch-depth 0.

inputs:
  rule:
    description: One rule's name or id. Empty runs them all.
    default: ""
  since:
    description: Report only what is new since the merge base with this ref, such as a pull request's base. Not with due or issues.
    default: ""
  due:
    description: Run only the rules that are due.
    default: "false"
  issues:
    description: Keep GitHub issues in step with the findings. Needs write access to issues.
    default: "false"
  agent:
    description: Let a model judge agent and prose rules. Needs ANTHROPIC_API_KEY in the step's env.
    default: "false"
  trust-commands:
    description: Run the commands in HARNESS.md. Turn it off for a checkout that you do not trust.
    default: "true"
  fail-on:
    description: Any of findings, unknown and broken, with commas between. Empty never fails on the report.
    default: broken
  working-directory:
    description: A folder in the repository.
    default: .
  github-token:
    description: For the dashboard's dates, and for filing issues.
    default: ${{ github.token }}

outputs:
  report:
    description: The path of the JSON report.
    value: ${{ steps.run.outputs.report }}
  patch:
    description: The path of the patch of verified fixes, which is empty when there are none.
    value: ${{ steps.run.outputs.patch }}

runs:
  using: composite
  steps:
    - name: Build harness-gc
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        if [ ! -f dist/harness-gc.cjs ]; then
          npm ci --include=dev --ignore-scripts --no-audit --no-fund
          node scripts/build.mjs
        fi
    - name: Run the rules
      id: run
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        RULE: ${{ inputs.rule }}
        SINCE: ${{ inputs.since }}
        DUE: ${{ inputs.due }}
        ISSUES: ${{ inputs.issues }}
        AGENT: ${{ inputs.agent }}
        TRUST_COMMANDS: ${{ inputs.trust-commands }}
        FAIL_ON: ${{ inputs.fail-on }}
        GITHUB_TOKEN: ${{ inputs.github-token }}
      run: |
        program=(node "$GITHUB_ACTION_PATH/dist/harness-gc.cjs")
        out=$(mktemp -d "$RUNNER_TEMP/harness-gc.XXXXXX")
        printf 'report=%s\npatch=%s\n' "$out/report.json" "$out/fixes.patch" >> "$GITHUB_OUTPUT"
        options=(--format json --output "$out/report.json" --patch "$out/fixes.patch")
        if [ -n "$SINCE" ]; then options+=("--since=$SINCE"); fi
        if [ "$DUE" = true ]; then options+=(--due); fi
        if [ "$ISSUES" = true ]; then options+=(--issues); fi
        if [ "$AGENT" = true ]; then options+=(--agent); fi
        if [ "$TRUST_COMMANDS" = true ]; then options+=(--trust-commands); fi
        if [ -n "$FAIL_ON" ]; then options+=(--fail-on "$FAIL_ON"); fi
        if [ -n "$RULE" ]; then options+=(-- "$RULE"); fi
        status=0
        "${program[@]}" run "${options[@]}" || status=$?
        if [ -s "$out/report.json" ]; then "${program[@]}" report "$out/report.json" --format github; fi
        exit "$status"
