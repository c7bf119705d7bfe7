import { sharedCases } from "./support/cases.js";
import { gemini } from "./support/clients.js";
import { interactiveCases } from "./support/interactive-cases.js";

// Gemini CLI joins the words of a command with single spaces before any hook sees them.
sharedCases(gemini, { keepsSpacing: false });
interactiveCases(gemini);
