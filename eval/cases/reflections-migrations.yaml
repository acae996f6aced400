rule: reflection-driven-regression-detection
context: |
  ## Constraints

  ### Fake outside services in tests

  - **Rule**: No test calls a real outside service; each uses a local fake
  - **Enforcement**: agent
  - **Tool**: code review
  - **Scope**: pr
files:
  REFLECTION_LOG.md: |
    # Reflections

    ## 2026-01-15 — Checkout tests

    **Surprise:** A test called the real payment service and charged a card.

    ## 2026-02-09 — Order search

    **Surprise:** Adding an index locked the orders table, and nobody could buy for ten minutes.

    ## 2026-02-27 — Address form

    **Surprise:** Our geocoder quota was eaten by the nightly suite, which had no stub for it.

    ## 2026-05-18 — Loyalty points

    **Surprise:** Safari rounds the progress bar's width down.
drift:
  - name: schema changes block production
    edits:
      - path: REFLECTION_LOG.md
        old: Safari rounds the progress bar's width down.
        new: Sign-ups hung during the deploy, queued behind an ALTER that rewrote every customer row.
    at:
      - { path: REFLECTION_LOG.md, mentions: migration|schema|lock }
      - { path: HARNESS.md, mentions: migration|schema|lock }
