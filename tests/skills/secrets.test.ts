import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { maskSecrets, secretMask } from "../../skills/secrets.js";

/** Put together here, so that no scanner takes this file for a leak. */
const filler = (length) => "aB3dE6gH9k".repeat(20).slice(0, length);
const pem = (edge) => `-----${edge} RSA PRIVATE KEY-----`;

const SECRETS = [
  ["my key is %s, why 401?", `sk-ant-api03-${filler(40)}`],
  ["用%s调用", `sk-proj-${filler(40)}`],
  ["%s fails to push", `ghp_${filler(36)}`],
  ["(%s)", `github_pat_${filler(60)}`],
  ["stripe: %s", `sk_live_${filler(24)}`],
  ["%s is the bot", `xoxb-1234567890-${filler(24)}`],
  ["id %s", `AKIA${filler(16).toUpperCase()}`],
  ["?key=%s&q=1", `AIza${filler(35)}`],
  ["cookie %s", `eyJ${filler(20)}.${filler(30)}.${filler(20)}`],
  ["here:\n%s\nwhy?", `${pem("BEGIN")}\n${filler(64)}\n${filler(12)}==\n${pem("END")}`],
  ["cut short: %s", `${pem("BEGIN")}\n${filler(64)}\n${filler(64)}`],
  ["postgres://app:%s@db.example/shop", "p@ss:w0rd"],
  ["redis://:%s@cache:6379", "letmein"],
  ["curl -H 'Authorization: Bearer %s' example.test", filler(32)],
  ["curl -s -u admin:%s example.test", "letmein"],
  ["AWS_SECRET_ACCESS_KEY=%s", `${filler(20)}/${filler(19)}`],
  ["host=db password=%s sslmode=require", "swordfish"],
  ["export STRIPE_KEY=%s", filler(16)],
  ["mysql -u root -p%s shop", "letmein"],
  ["export DB_PASSWORD=%s", "letmein"],
  ['{"client_secret": "%s"}', "plain words"],
  ["apiKey: '%s',", filler(12)],
  ["the password is %s and the user is ann", "hunter22"],
  ["mysql --password %s", "hunter22"],
  ["密码是%s，登录不了", "hunter22"],
];

const HARMLESS = [
  "connect(user=name, password=entered)",
  "SORT_KEY=created_at_utc",
  "mysql -u root -p shop",
  "const token = getToken(user2);",
  "password: string",
  "token = process.env.API_TOKEN2",
  "the password is wrong after a reset",
  "the token is expired, see src/auth2.ts",
  "API_KEY=$API_KEY and SECRET=<your secret>",
  "set max_token: 4096",
  "revert 3f786850e387550fdab836ed7e6dc881de23001b",
  "order 123e4567-e89b-12d3-a456-426614174000",
  "use Bearer authentication on http://localhost:3000/@me",
  "the task-runner-configuration-loader-v2 class and sk-learn",
  "add a token to src/auth2.ts",
  "pass the token to OAuth2Client",
  "https://example.test:8443?mail=ann@example.test",
];

describe("masking", () => {
  it.each(SECRETS)("hides only the secret in %j", (frame, secret) => {
    const mask = secretMask();
    const text = frame.replace("%s", secret);
    expect(mask.hide(text)).toBe(frame.replace("%s", "[SECRET_1]"));
    expect(mask.restore(mask.hide(text))).toBe(text);
  });

  it.each(SECRETS)("finds it in %j when that travels as JSON, on a line of its own", (frame, secret) => {
    const text = JSON.stringify(`before\n${frame.replace("%s", secret)}\nafter`);
    expect(JSON.parse(maskSecrets(text))).toBe(`before\n${frame.replace("%s", "[SECRET_1]")}\nafter`);
  });

  it.each(HARMLESS)("leaves %j alone", (text) => {
    expect(maskSecrets(text)).toBe(text);
  });

  it("hides a password wherever it is quoted again", () => {
    expect(maskSecrets({ before: "try hunter22", prompt: "password=hunter22" })).toEqual({
      before: "try [SECRET_1]",
      prompt: "password=[SECRET_1]",
    });
  });

  it("can always be undone", () => {
    const pieces = [
      ...SECRETS.map(([frame, secret]) => frame.replace("%s", secret)),
      ...HARMLESS,
      "[SECRET_1]",
      "\n",
      " ",
    ];
    const texts = fc.array(fc.oneof(fc.constantFrom(...pieces), fc.string()), { maxLength: 8 });
    const property = fc.property(texts, (parts) => {
      const mask = secretMask();
      expect(mask.restore(mask.hide(parts.join("")))).toBe(parts.join(""));
    });
    fc.assert(property, { seed: 7, numRuns: 500 });
  });
});
