import type { Command } from "commander";

export function addStructureCommand(_program: Command): void {}
