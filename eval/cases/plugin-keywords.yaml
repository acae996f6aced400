rule: plugin-manifest-currency
files:
  plugins/ops/.claude-plugin/plugin.json: |
    {
      "name": "ops",
      "version": "2.0.0",
      "description": "Commands to deploy and roll back services.",
      "keywords": ["deploy", "rollback", "kubernetes"]
    }
  .claude-plugin/marketplace.json: |
    {
      "name": "team-tools",
      "metadata": { "version": "0.3.0" },
      "plugins": [
        {
          "name": "ops",
          "source": "./plugins/ops",
          "version": "2.0.0"
        }
      ]
    }
  plugins/ops/commands/deploy.md: "Deploys a service to the Kubernetes cluster.\n"
  plugins/ops/commands/rollback.md: "Returns a service to its previous release.\n"
  plugins/ops/CHANGELOG.md: |
    ## 2.0.0

    - All Terraform support moved to another plugin.

    ## 1.2.0

    - Added rollback.
drift:
  - name: keyword of a removed feature
    edits:
      - {
          path: plugins/ops/.claude-plugin/plugin.json,
          old: '"kubernetes"',
          new: '"kubernetes", "terraform"',
        }
    at: [{ path: plugins/ops/.claude-plugin/plugin.json, text: terraform }]
