import { commandName } from "../command-name.js";
import { Engine } from "../engine/engine.js";
import { Session } from "../engine/session.js";
import { printNotice, printWarning } from "./output.js";

export function cliSession(): Session {
  return new Session({
    commandName: commandName(),
    onWarning: printWarning,
    onProgress: printNotice,
  });
}

export function cliEngine(session: Session = cliSession()): Engine {
  return new Engine(session);
}
