import { expect, test } from "vitest";
import { measure } from "./support.js";

const npm = (...names: string[]) => ({
  "package.json": JSON.stringify(
    { keywords: ["winston"], dependencies: Object.fromEntries(names.map((name) => [name, "1"])) },
    null,
    2,
  ),
});

test.each([
  [
    "logging",
    npm("pino"),
    "a.ts",
    'import pino from "pino";\nconst log = pino();',
    'log.info("a");',
  ],
  [
    "tracing",
    npm("@opentelemetry/sdk-node"),
    "a.js",
    'const { NodeSDK } = require("@opentelemetry/sdk-node");\nnew NodeSDK();',
    'tracer.startActiveSpan("a", f);',
  ],
  [
    "errors",
    npm("@sentry/node"),
    "a.js",
    'import * as Sentry from "@sentry/node";\nSentry.init({});',
    "Sentry.captureException(e);",
  ],
  [
    "logging",
    { "requirements.txt": "structlog==24.1\n" },
    "a.py",
    "import structlog\nstructlog.configure()",
    'log.info("a")',
  ],
  [
    "tracing",
    { "pyproject.toml": 'dependencies = ["opentelemetry-sdk>=1"]' },
    "a.py",
    "from opentelemetry import trace\ntrace.set_tracer_provider(p)",
    'tracer.start_as_current_span("a")',
  ],
  [
    "errors",
    { "requirements.txt": "sentry-sdk\n" },
    "a.py",
    "import sentry_sdk\nsentry_sdk.init()",
    "sentry_sdk.capture_exception(e)",
  ],
  [
    "logging",
    { "go.mod": "require go.uber.org/zap v1.0.0\n" },
    "a.go",
    'import (\n\t"go.uber.org/zap"\n)\nvar l = zap.NewProduction()',
    'l.Info("a")',
  ],
  [
    "tracing",
    { "go.mod": "require go.opentelemetry.io/otel v1.0.0\n" },
    "a.go",
    'import "go.opentelemetry.io/otel"\notel.SetTracerProvider(p)',
    'otel.Tracer("a").Start(ctx, "b")',
  ],
  [
    "errors",
    { "go.mod": "require github.com/getsentry/sentry-go v1.0.0\n" },
    "a.go",
    'import "github.com/getsentry/sentry-go"\nsentry.Init(o)',
    "sentry.CaptureException(e)",
  ],
  [
    "logging",
    { "Cargo.toml": 'tracing = "0.1"' },
    "a.rs",
    "tracing_subscriber::fmt::init();",
    'info!("a");',
  ],
  [
    "errors",
    { Gemfile: 'gem "sentry-ruby"' },
    "a.rb",
    "Sentry.init do",
    "Sentry.capture_exception(e)",
  ],
])(
  "%s climbs from none to declared, configured and called: %j",
  async (pillar, manifest, path, setUp, call) => {
    const rungs = [
      { [path]: call },
      { ...manifest, [path]: "x" },
      { ...manifest, [path]: setUp },
      { ...manifest, [path]: `${setUp}\n${call}` },
    ];
    const scores = [];
    for (const files of rungs)
      scores.push((await measure("observability", files)).by[pillar]?.score);
    expect(scores).toEqual([0, 2, 3.5, 5]);
  },
);

test.each([
  ["the console", { ...npm(), "a.js": 'console.log("a"); console.error("b");' }, 0],
  [
    "Python's own logging",
    { "a.py": 'import logging\nlogger = logging.getLogger()\nlogger.info("a")' },
    0,
  ],
  [
    "an indirect requirement",
    { "go.mod": "require go.uber.org/zap v1.0.0 // indirect\n", "a.go": "package a" },
    0,
  ],
  [
    "comments and tests",
    {
      ...npm("pino"),
      "a.js": '// import pino from "pino"; pino();\n1;',
      "a.test.js": 'import pino from "pino"; pino(); log.info(1);',
    },
    2,
  ],
  ["log/slog", { "a.go": 'import "log/slog"\nslog.Info("a")' }, 5],
])("logging with %s", async (_, files, score) => {
  expect((await measure("observability", files)).by.logging?.score).toBe(score);
});

test("a frontend adds a fourth pillar", async () => {
  expect(await measure("observability", { ...npm("pino"), "a.js": "1;" })).toMatchObject({
    score: 0.7,
    metrics: { length: 3 },
  });
  const { score, by } = await measure("observability", {
    ...npm("react-dom", "@sentry/react"),
    "a.tsx": "1;",
  });
  expect([score, by.errors?.score, by["frontend-errors"]?.score]).toEqual([0.5, 0, 2]);
});

test.each([
  [{ "a.md": "x" }, "not-applicable"],
  [{ "a.c": "int a;" }, "not-measured"],
])("%j is withheld as %s", async (files, kind) => {
  expect((await measure("observability", files)).withheld?.kind).toBe(kind);
});
