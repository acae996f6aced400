rule: reflection-driven-regression-detection
context: |
  ## Constraints

  ### Lock file is committed

  - **Rule**: Every change to dependencies commits the lock file with it
  - **Enforcement**: deterministic
  - **Tool**: npm ci
  - **Scope**: pr
files:
  REFLECTION_LOG.md: |
    # Reflections

    - **Date**: 2026-02-03
    - **Task**: Invoice export
    - **Surprise**: An invoice test passed in Lisbon and failed on the Sydney runner, where it was already tomorrow.

    ---

    - **Date**: 2026-03-12
    - **Task**: Upgrade the mailer
    - **Surprise**: Dependencies changed and the lock file was not committed.

    ---

    - **Date**: 2026-04-20
    - **Task**: Reminder emails
    - **Surprise**: The provider cuts subject lines at 78 characters.
drift:
  - name: tests depend on the local zone
    edits:
      - path: REFLECTION_LOG.md
        old: The provider cuts subject lines at 78 characters.
        new: Our reminder specs go red for anybody west of Greenwich, because they assume the machine's UTC offset is zero.
    at:
      - { path: REFLECTION_LOG.md, mentions: zone|offset|UTC }
      - { path: HARNESS.md, mentions: zone|offset|UTC }
