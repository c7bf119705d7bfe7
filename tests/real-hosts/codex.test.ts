import { sharedCases } from "./support/cases.js";
import { codex } from "./support/clients.js";

sharedCases(codex);
