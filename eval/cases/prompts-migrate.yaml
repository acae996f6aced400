rule: command-prompt-sync
files:
  commands/migrate.md: |
    # /migrate

    1. Take a backup of the database.
    2. Apply the pending migrations one at a time.
    3. Report how long each took.
  .github/prompts/migrate.prompt.md: |
    Bring the database up to date.

    - Back the database up before anything else.
    - Run each waiting migration on its own.
    - Say how much time each one needed.
  commands/review.md: |
    # /review

    Read the diff. Flag any function over 40 lines, and any new code without a test.
  .github/prompts/review.prompt.md: |
    Go through the changes.

    - Point out untested new code.
    - Point out functions longer than forty lines.
drift:
  - name: backup step lost
    edits:
      - path: .github/prompts/migrate.prompt.md
        old: "- Back the database up before anything else.\n"
        new: ""
    at:
      - { path: .github/prompts/migrate.prompt.md, mentions: back.?up }
      - { path: commands/migrate.md, text: Take a backup }
  - name: limits differ
    edits: [{ path: commands/review.md, old: 40 lines, new: 25 lines }]
    at:
      - { path: .github/prompts/review.prompt.md, text: forty lines }
      - { path: commands/review.md, text: 25 lines }
