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
  "Basic authentication-scheme",
  "a".repeat(40),
])("leaves %j", (text) => {
  expect(mask(text)).toBe(text);
});
