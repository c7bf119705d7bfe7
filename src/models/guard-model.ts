import { messageOf } from "../../resolvers/input-error.js";
import type { Logger } from "../../skills/logger.js";
import type { Model, ModelRequest, ModelResult } from "../../skills/model.js";
import { mapStrings, secretMask } from "../../skills/secrets.js";
import { clip, oneLine } from "../../skills/wording.js";
import type { Settings } from "../settings/schema.js";
import { withDeadline } from "./deadline.js";
import { failure } from "./provider.js";

const MESSAGE_LIMIT = 300;

/**
 * Holds any model, a library user's own too, to the port's promises: it sees marks in place of secrets, it ends at its
 * deadline, and it never throws. Where it quotes a mark, the caller gets the user's own text back.
 * Tokens are traced here. A failure is left for the caller to log, with what it did about it.
 */
export function guardModel(model: Model, { model: settings }: Settings, logger: Logger, token?: string): Model {
  return {
    async generate<Value>(request: ModelRequest<Value>): Promise<ModelResult<Value>> {
      const { call, tier, signal: outer } = request;
      const seconds = settings.timeouts[call] ?? request.timeoutSeconds;
      const mask = secretMask([settings.api_key, token]);
      const masked = { ...request, system: mask.hide(request.system), user: mask.hide(request.user) };
      const late = (): ModelResult<Value> =>
        failure("timeout", outer?.aborted ? "the call was stopped" : `no reply within ${seconds} s`);
      const result = await withDeadline({ seconds, outer, late }, (signal) =>
        model.generate({ ...masked, timeoutSeconds: seconds, signal }),
      ).catch((error) => failure("unavailable", messageOf(error)));

      logger.debug({ call, tier, outcome: result.ok ? "ok" : result.code, usage: result.usage }, "model call");
      return result.ok
        ? { ...result, value: mapStrings(result.value, mask.restore) }
        : { ...result, message: clip(oneLine(mask.hide(result.message)), MESSAGE_LIMIT) };
    },
  };
}
