import { expect, test } from "vitest";
import { secretMasker } from "../../src/domain/secrets.js";

const mask = secretMasker({
  DEPLOY_TOKEN: "plain-words-only",
  TOKEN_FILE: "/etc/deploy/token",
  HOME: "not-a-secret",
});

test.each([
  [`found ghp_${"a1".repeat(18)} here`, "found [masked] here"],
  [`AKIA${"A1".repeat(8)}`, "[masked]"],
  ["https://ci:" + "hunter22@host/x", "https://ci:[masked]@host/x"],
  ["password = " + '"correct-horse"', 'password = "[masked]"'],
  ["API_KEY=" + "abc123def456", "API_KEY=[masked]"],
  ["password: " + '"p@ss(w0rd);!"', 'password: "[masked]"'],
  ["mysql --db-password " + "s3cr3tvalue -h x", "mysql --db-password [masked] -h x"],
  ["DB_PASS=" + "zxcv1234", "DB_PASS=[masked]"],
  ["AccountKey=" + "abc123def456==;Suffix=x", "AccountKey=[masked];Suffix=x"],
  ["sent plain-words-only", "sent [masked]"],
  [
    ["-----BEGIN PRIVATE", "KEY-----\nAAAA\n-----END PRIVATE KEY-----\nnext"].join(" "),
    "[masked]\n[masked]\n[masked]\nnext",
  ],
])("masks %#", (text, masked) => {
  expect(mask(text)).toBe(masked);
});

test.each([
  "token = options.token2",
  "TOKEN=$OTHER_1234",
  "see /etc/deploy/token",
  "not-a-secret",
  'token: "<your-token-1>"',
  "pass --token --verbose2 or --password explicitly",
  "Basic authentication-scheme",
  "a".repeat(40),
])("leaves %j", (text) => {
  expect(mask(text)).toBe(text);
});
