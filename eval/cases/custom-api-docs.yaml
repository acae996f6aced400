rule:
  name: API reference coverage
  checks: Whether every public HTTP route has an entry in docs/api.md that gives its method and whether it needs a login. Routes under /internal are exempt
files:
  src/routes.js: |
    import { requireLogin } from "./auth.js";
    import * as notes from "./notes.js";

    export function routes(app) {
      app.get("/notes", requireLogin, notes.list);
      app.post("/notes", requireLogin, notes.create);
      app.get("/shared/:slug", notes.showShared);
      app.get("/internal/health", (request, response) => response.end());
    }
  docs/api.md: |
    # API

    | Route | Login | Does |
    | --- | --- | --- |
    | GET /notes | needed | Lists your notes |
    | POST /notes | needed | Adds a note |
    | GET /shared/{slug} | not needed | Shows a shared note |
drift:
  - name: undocumented route
    edits:
      - path: src/routes.js
        old: '  app.get("/internal'
        new: "  app.delete(\"/notes/:id\", requireLogin, notes.remove);\n  app.get(\"/internal"
    at:
      - { path: src/routes.js, text: app.delete }
      - { path: docs/api.md, mentions: delete }
  - name: login now needed
    edits: [{ path: src/routes.js, old: notes.showShared, new: "requireLogin, notes.showShared" }]
    at:
      - { path: docs/api.md, text: not needed }
      - { path: src/routes.js, text: notes.showShared }
