rule: documentation-freshness
files:
  README.md: |
    # ledger

    Keeps a household's accounts.

    Entries are kept in one SQLite file in your home folder.
    Amounts are whole cents, so that sums are exact.
    Early versions used a spreadsheet; that importer is gone.
  ledger/store.py: |
    import sqlite3
    from pathlib import Path

    FILE = Path.home() / "ledger.db"


    def load():
        """Return every entry as a (day, cents) pair."""
        return sqlite3.connect(FILE).execute("select day, cents from entries").fetchall()
  ledger/report.py: |
    from .store import load


    def largest(count):
        """Return the biggest entries, largest first."""
        return sorted(load(), key=lambda entry: entry[1], reverse=True)[:count]


    def history():
        """Return all entries, oldest first."""
        return sorted(load(), key=lambda entry: entry[0])
drift:
  - name: storage changed
    edits:
      - { path: ledger/store.py, old: import sqlite3, new: import json }
      - { path: ledger/store.py, old: ledger.db, new: ledger.json }
      - path: ledger/store.py
        old: sqlite3.connect(FILE).execute("select day, cents from entries").fetchall()
        new: "[tuple(entry) for entry in json.loads(FILE.read_text())]"
    at: [{ path: README.md, text: one SQLite file }]
  - name: order reversed
    edits: [{ path: ledger/report.py, old: "entry[0])", new: "entry[0], reverse=True)" }]
    at:
      - { path: ledger/report.py, text: oldest first }
      - { path: ledger/report.py, text: "entry[0], reverse" }
