import type { Command } from "commander";

export function addDeliveryCommands(_program: Command): void {}
