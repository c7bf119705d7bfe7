#!/usr/bin/env node
// The `workgate` command. It loads only the bundle of the door that was asked for.

interface Door {
  main(args: string[]): Promise<void>;
}

const door = "cli";
const bundle: Door = require(`${__dirname}/${door}.cjs`);
void bundle.main(process.argv.slice(2));
