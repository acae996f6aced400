import type { Stack } from "../project-files.js";

/** How one pillar of observability shows in one stack. */
export interface Signals {
  /** A package's name, in a manifest or an import. */
  library: RegExp;
  configured: RegExp;
  called: RegExp;
  /** One library to name in advice. */
  example: string;
}

export interface Libraries {
  manifests: RegExp;
  logging: Signals;
  tracing: Signals;
  errors: Signals;
}

const LOG_CALL =
  /\b\w{0,20}log(?:ger)?(?:\(\))?(?:\.|->)(?:log)?(?:trace|debug|info|warn|error|exception|fatal|critical)\w{0,12}\(/i;
const SPAN_CALL =
  /\b(?:start_?(?:active_?|as_current_)?span\w{0,12}|spanBuilder|StartActivity|in_span|with_span|traceable|tracer\.(?:start|trace|wrap))\b|@(?:observe|WithSpan)\b/i;
const ERROR_CALL =
  /capture_?(?:exception|message|error|event)\(|\b(?:bugsnag|honeybadger|rollbar)(?:\.|::)(?:notify|error|critical|report_\w+)/i;

const tracing = (library: RegExp, example: string): Signals => ({
  library,
  example,
  called: SPAN_CALL,
  configured:
    /\b(?:\w{0,12}Tracer_?Provider|NodeSDK|registerOTel|AddOpenTelemetry|OpenTelemetrySdk|SDK\.configure|Langfuse|patch_all)\b ?[(.:]|\btracer\.init\(|dd-trace["']\)\.init\(/i,
});
const errors = (library: RegExp, example: string): Signals => ({
  library,
  example,
  called: ERROR_CALL,
  configured:
    /\b(?:sentry(?:_?sdk)?|bugsnag|rollbar|honeybadger)(?:\.|::|\\)(?:init|start|configure|setToken)\b|\bnew Rollbar\(|\bUseSentry\(|\binit\(\{\s{0,40}dsn\b|config :sentry/i,
});
const logging = (
  library: RegExp,
  configured: RegExp,
  example: string,
  called = LOG_CALL,
): Signals => ({
  library,
  configured,
  example,
  called,
});

const OTEL = tracing(/open_?telemetry|^(?:dd-?trace|datadog)/i, "OpenTelemetry");
const TRACKERS = errors(/\b(?:sentry|rollbar|bugsnag|honeybadger)/i, "Sentry");
const JVM: Libraries = {
  manifests: /(?:^|\/)(?:pom\.xml|build\.gradle(?:\.kts)?|libs\.versions\.toml)$/,
  logging: logging(
    /logback|log4j|slf4j/,
    /\bLog(?:gerFactory|Manager)\.getLogger\(|@Slf4j/,
    "Logback",
  ),
  tracing: OTEL,
  errors: TRACKERS,
};

export const FRONTEND_ERRORS = errors(
  /^(?:@sentry\/(?:browser|react|vue|nuxt|nextjs|remix|svelte|angular|solid|astro|ember)|@bugsnag\/(?:js|browser)|@?rollbar|@honeybadger-io\/)/,
  "@sentry/browser",
);

export const LIBRARIES: Partial<Record<Stack, Libraries>> = {
  JavaScript: {
    manifests: /(?:^|\/)package\.json$/,
    logging: logging(
      /^(?:(?:nestjs-)?pino(?:-http)?|winston|bunyan)$/,
      /\b(?:pino(?:Http)?|createLogger)\(|["']pino["']\)\(/,
      "pino",
    ),
    tracing: tracing(
      /^(?:@opentelemetry\/|@vercel\/otel|dd-trace|@?langfuse|langsmith|@arizeai\/openinference)/,
      "OpenTelemetry",
    ),
    errors: errors(
      /^(?:@sentry\/(?:node|bun|deno|nestjs|nextjs|nuxt|remix|sveltekit|cloudflare|[\w-]*serverless)|@bugsnag\/(?:js|node)|rollbar|@honeybadger-io\/)/,
      "@sentry/node",
    ),
  },
  Python: {
    manifests:
      /(?:^|\/)(?:pyproject\.toml|setup\.(?:py|cfg)|Pipfile|requirements(?:[^/]*|\/[^/]+)\.(?:txt|in))$/,
    logging: logging(
      /^(?:structlog|loguru|python[-_]?json[-_]?logger)\b/,
      /\bstructlog\.(?:configure|get_logger)\(|\blogger\.(?:add|configure)\(|\bJsonFormatter\b/,
      "structlog",
    ),
    tracing: tracing(
      /^(?:opentelemetry|ddtrace|langfuse|langsmith|openinference)/,
      "OpenTelemetry",
    ),
    errors: TRACKERS,
  },
  Go: {
    manifests: /(?:^|\/)go\.mod$/,
    logging: logging(
      /^(?:log\/slog|go\.uber\.org\/zap|github\.com\/(?:rs\/zerolog|sirupsen\/logrus|go-logr\/logr))/,
      /\b(?:slog|zap|zerolog|logrus)\.(?:New\w{0,20}|SetDefault|SetFormatter)\(/,
      "log/slog",
      /\b(?:slog|logrus|\w{0,20}[lL]og(?:ger)?|zap\.[LS]\(\))\.(?:Debug|Info|Warn|Error)\w{0,8}\(|\.(?:Debug|Info|Warn)[fw]?\("/,
    ),
    tracing: {
      ...tracing(/^go\.opentelemetry\.io\/|\/dd-trace-go/, "OpenTelemetry"),
      called: /[tT]racer(?:\(.{0,80}\))?\.Start(?:Span\w*)?\((?!\))/,
    },
    errors: TRACKERS,
  },
  Rust: {
    manifests: /(?:^|\/)Cargo\.toml$/,
    logging: logging(
      /^(?:tracing(?:[-_]subscriber)?|slog)\b/,
      /\btracing_subscriber::|\bLogger::root\(/,
      "tracing",
      /\b(?:debug|info|warn|error)!\(/,
    ),
    tracing: { ...OTEL, called: /#\[(?:tracing::)?instrument|\b\w{0,6}span!\(|\.in_span\(/ },
    errors: TRACKERS,
  },
  Ruby: {
    manifests: /(?:^|\/)Gemfile$|\.gemspec$/,
    logging: logging(
      /lograge|semantic_?logger|ougai/i,
      /\blograge\.enabled|\bSemanticLogger\b|\bOugai::Logger/,
      "semantic_logger",
      /\blogger\.(?:debug|info|warn|error)\b/,
    ),
    tracing: OTEL,
    errors: TRACKERS,
  },
  Elixir: {
    manifests: /(?:^|\/)mix\.exs$/,
    logging: logging(/logger_?json/i, /\bLoggerJSON\b/, "logger_json"),
    tracing: { ...OTEL, configured: /config :opentelemetry|\bOpentelemetry\w+\.setup\(/ },
    errors: TRACKERS,
  },
  Java: JVM,
  Kotlin: JVM,
  "C#": {
    manifests: /\.(?:csproj|props)$/,
    logging: logging(
      /^(?:Serilog|NLog)\b/,
      /\b(?:UseSerilog|UseNLog|LoggerConfiguration)\(/,
      "Serilog",
    ),
    tracing: OTEL,
    errors: TRACKERS,
  },
  PHP: {
    manifests: /(?:^|\/)composer\.json$/,
    logging: logging(/^monolog\b/i, /\bnew \\?(?:Monolog\\)?Logger\(/, "Monolog"),
    tracing: tracing(/open-?telemetry/i, "OpenTelemetry"),
    errors: TRACKERS,
  },
};
