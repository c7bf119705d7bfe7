import type { Command } from "commander";

export function addVerdictCommands(_program: Command): void {}
