rule: convention-file-sync
context: |
  ## Context

  ### Conventions

  - **Naming**: Files are named in kebab-case.
  - **Error handling**: Functions return a Result value and never throw.
  - **Tests**: Tests sit beside the file that they cover.
files:
  .github/copilot-instructions.md: &rules |
    # Conventions

    - **Naming**: Files are named in kebab-case.
    - **Error handling**: Functions return a Result value and never throw.
    - **Tests**: Tests sit beside the file that they cover.

    ## In practice

    A new module is called something like price-list.
    When input is invalid, hand back a failed Result.
    Put its test in the same folder.
  .cursor/rules/conventions.mdc: *rules
  .windsurf/rules/conventions.md: *rules
drift:
  - name: advice to throw
    edits:
      - path: .cursor/rules/conventions.mdc
        old: hand back a failed Result
        new: raise an exception and let the caller catch it
    at: [{ path: .cursor/rules/conventions.mdc, text: raise an exception }]
