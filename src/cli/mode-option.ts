import { InvalidArgumentError, Option } from "commander";
import { MODES, type Mode } from "../../skills/mode.js";
import { modeSchema } from "../settings/schema.js";

/** `--mode` takes every spelling that a settings file does. */
export function modeOption(description: string): Option {
  return new Option("--mode <mode>", description).choices(MODES).argParser((value): Mode => {
    const { data } = modeSchema.safeParse(value);
    if (!data) throw new InvalidArgumentError(`Allowed choices are ${MODES.join(", ")}.`);
    return data;
  });
}
