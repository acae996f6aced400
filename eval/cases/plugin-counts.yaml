rule: plugin-manifest-currency
files:
  .claude-plugin/plugin.json: |
    {
      "name": "sql-helper",
      "version": "1.4.0",
      "description": "A pair of skills, one agent and one command for working with SQL.",
      "keywords": ["sql", "indexes", "query-plans"]
    }
  CHANGELOG.md: |
    # Changelog

    ## 1.4.0 (2026-05-02)

    - Reads plans from Postgres 17.

    ## 1.0.0 (2026-01-10)

    - First release, with one skill.
  skills/indexes/SKILL.md: "Chooses indexes for a slow query.\n"
  skills/query-plans/SKILL.md: "Explains a query plan.\n"
  skills/query-plans/reference.md: "The node types of a plan.\n"
  agents/tuner.md: "Tunes the slowest queries of a project.\n"
  commands/explain.md: "Explains the selected query.\n"
drift:
  - name: a third skill
    add: { skills/index-bloat/SKILL.md: "Finds indexes that have grown too large.\n" }
    at: [{ path: .claude-plugin/plugin.json, text: A pair of skills }]
  - name: version left behind
    edits:
      - path: CHANGELOG.md
        old: "## 1.4.0"
        new: "## 1.5.0 (2026-06-11)\n\n- Reads plans from MySQL.\n\n## 1.4.0"
    at: [{ path: .claude-plugin/plugin.json, text: 1.4.0 }]
