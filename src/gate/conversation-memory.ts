export * from "../advisor/conversation-memory.js";
