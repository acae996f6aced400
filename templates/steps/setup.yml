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
#@if python
- uses: actions/setup-python@v7
  with:
    python-version: 3.x
#@end
#@if go
- uses: actions/setup-go@v7
  with:
    go-version-file: go.mod
    cache: false
#@end
#@insert dependencies
