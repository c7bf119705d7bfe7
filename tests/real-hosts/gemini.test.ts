import { sharedCases } from "./support/cases.js";
import { gemini } from "./support/clients.js";
import { interactiveCases } from "./support/interactive-cases.js";

// Gemini CLI joins the words of a command with single spaces before any hook sees them.
// It also wants the user's approval for a path that came from a tool's output, which print mode cannot give.
sharedCases(gemini, { keepsSpacing: false, needsGlobal: true });
interactiveCases(gemini);
