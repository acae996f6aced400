- uses: actions/setup-node@v7
  with:
    node-version: 22
    package-manager-cache: false
- name: Install harness-gc
  run: |
    #@if packages
    # It comes with the project's dependencies.
    #@insert packages
    node_modules/.bin/harness-gc --version
    echo "$PWD/node_modules/.bin" >> "$GITHUB_PATH"
    #@end
    #@if source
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
    #@end
