export * from "../runners/test-files.js";
