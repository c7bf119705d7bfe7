import { sharedCases } from "./support/cases.js";
import { codex } from "./support/clients.js";
import { interactiveCases } from "./support/interactive-cases.js";

sharedCases(codex);
interactiveCases(codex);
