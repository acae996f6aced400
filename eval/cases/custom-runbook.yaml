rule:
  name: Runbooks match alerts
  checks: Whether each alert in monitoring/ has a runbook that describes the condition on which it really fires
  enforcement: deterministic
  tool: compare each alert with its runbook
files:
  monitoring/alerts.yml: |
    - alert: QueueBacklog
      expr: jobs_waiting > 5000
      for: 15m
    - alert: DiskFilling
      expr: disk_free_ratio < 0.1
      for: 60m
  runbooks/queue.md: |
    # QueueBacklog

    More than five thousand jobs have been waiting for a quarter of an hour.

    Add workers, then look for a job that keeps failing.
  runbooks/disk.md: |
    # DiskFilling

    A disk has been over 90% full for an hour.

    Remove old logs first.
drift:
  - name: threshold moved
    edits: [{ path: monitoring/alerts.yml, old: < 0.1, new: < 0.25 }]
    at:
      - { path: runbooks/disk.md, text: over 90% full }
      - { path: monitoring/alerts.yml, text: < 0.25 }
  - name: alert with no runbook
    edits:
      - path: monitoring/alerts.yml
        old: "- alert: DiskFilling"
        new: "- alert: CertificateExpiring\n  expr: certificate_days_left < 14\n  for: 5m\n- alert: DiskFilling"
    at:
      - { path: monitoring/alerts.yml, mentions: certificate }
      - { path: runbooks, mentions: certificate }
