rule: convention-file-sync
context: |
  ## Context

  ### Conventions

  - **Time**: Timestamps are stored in UTC.
  - **Logging**: Log lines never hold personal data.
files:
  .github/copilot-instructions.md: &rules |
    # Conventions

    - **Time**: Timestamps are stored in UTC.
    - **Logging**: Log lines never hold personal data.

    ## Examples

    Convert a booking's time to the venue's zone only when you display it.
    When a payment fails, log the order number.
  .cursor/rules/conventions.mdc: *rules
  .windsurf/rules/conventions.md: *rules
drift:
  - name: local time is saved
    edits:
      - {
          path: .windsurf/rules/conventions.md,
          old: only when you display it,
          new: before you save it,
        }
    at: [{ path: .windsurf/rules/conventions.md, text: before you save it }]
  - name: personal data is logged
    edits:
      - path: .github/copilot-instructions.md
        old: the order number
        new: the customer's name and email address
    at: [{ path: .github/copilot-instructions.md, text: email address }]
