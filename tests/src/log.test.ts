import { appendFileSync, existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { createLogger, logFile, recentFailures } from "../../src/log.js";
import { userStateFolder } from "../../src/settings/locations.js";
import { folder } from "../support/sandbox.js";

async function log(env, write) {
  const logger = createLogger(env);
  write(logger);
  await logger.flush();
}

describe("the log", () => {
  it("gives warnings back, newest first", async () => {
    const { env } = folder();
    await log(env, (logger) => {
      logger.warn({ cause: new Error("no reply") }, "first");
      logger.warn({}, "second");
    });
    expect(recentFailures(env)).toMatchObject([
      { message: "second" },
      { message: "first", fields: { cause: "no reply" } },
    ]);
  });

  it("writes nothing for a trace", async () => {
    const { env } = folder();
    await log(env, (logger) => logger.debug({}, "a branch"));
    expect(existsSync(userStateFolder(env))).toBe(false);
  });

  it("masks secrets, and the key in the environment", async () => {
    const env = { ...folder().env, ANTHROPIC_API_KEY: "shapeless-value" };
    await log(env, (logger) => logger.warn({ deep: ["password=tr0ub4dor"] }, "sent shapeless-value"));
    expect(readFileSync(logFile(env), "utf8")).not.toMatch(/tr0ub4dor|shapeless/);
    expect(recentFailures(env)).toHaveLength(1);
  });

  it("stays small, and keeps the latest", async () => {
    const { env } = folder();
    await log(env, (logger) => {
      for (let count = 1; count <= 900; count++) logger.warn({ cause: "x".repeat(3000) }, `failure ${count}`);
    });
    const sizes = readdirSync(userStateFolder(env)).map((name) => statSync(join(userStateFolder(env), name)).size);
    expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(520 * 1024);
    expect(recentFailures(env)[0].message).toBe("failure 900");
  });

  it("passes over lines that are old or torn", async () => {
    const { env } = folder();
    await log(env, (logger) => logger.warn({}, "recent"));
    appendFileSync(logFile(env), '{"time":"2001-01-01T00:00:00Z","msg":"old"}\n{"time":"20');
    expect(recentFailures(env).map(({ message }) => message)).toEqual(["recent"]);
  });

  it("never throws, though it cannot write", async () => {
    const env = { XDG_STATE_HOME: folder({ file: "" }).path("file") };
    await log(env, (logger) => logger.warn({}, "lost"));
    expect(recentFailures(env)).toEqual([]);
  });
});
