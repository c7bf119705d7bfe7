import base from "../../vitest.config.mjs";

export default { ...base, test: { ...base.test, include: ["tests/real-hosts/*.test.ts"], exclude: [], maxWorkers: 1 } };
