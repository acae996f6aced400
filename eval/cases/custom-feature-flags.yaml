rule:
  name: Launched flags are removed
  checks: Whether any release flag in flags.yml has been on for everyone for more than 60 days. Kill switches are permanent and exempt
files:
  flags.yml: |
    new_checkout:
      note: The one-page checkout. Half of all users since 12 January 2026.
      percent: 50
    dark_mode:
      note: Everyone has had it since 10 June 2026.
      percent: 100
    card_payments:
      note: Turn off to stop taking cards in an incident. On for all since 2024.
      percent: 100
  app/views.rb: |
    def checkout = flag?(:new_checkout) ? one_page : wizard
    def theme = flag?(:dark_mode) ? user.theme : :light
    def methods = flag?(:card_payments) ? %i[card invoice] : %i[invoice]
drift:
  - name: checkout launched long ago
    edits:
      - {
          path: flags.yml,
          old: Half of all users since 12 January,
          new: The last customers were moved over on 2 March,
        }
      - { path: flags.yml, old: "percent: 50", new: "percent: 100" }
    at:
      - { path: flags.yml, mentions: checkout }
      - { path: app/views.rb, text: new_checkout }
