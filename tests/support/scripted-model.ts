const USAGE = { input: 100, output: 20 };

class ScriptedFailure {
  constructor(code, message) {
    this.result = { ok: false, code, message, usage: { input: 0, output: 0 } };
  }
}

/** A reply that fails, such as `failing("timeout")`. */
export function failing(code, message = `scripted ${code}`) {
  return new ScriptedFailure(code, message);
}

/**
 * A fake of the model port. Each call takes the next reply: a value, a `failing(…)`, or a function of the request that
 * gives either. A value is checked against the request's schema, as a real reply is. `requests` holds every call.
 */
export function scriptedModel(...replies) {
  const requests = [];
  return {
    requests,
    async generate(request) {
      const next = replies[requests.push(request) - 1] ?? failing("unavailable", "the script has no more replies");
      const reply = typeof next === "function" ? await next(request) : next;
      if (reply instanceof ScriptedFailure) return reply.result;
      const parsed = request.schema.safeParse(reply);
      return parsed.success
        ? { ok: true, value: parsed.data, usage: USAGE }
        : { ok: false, code: "malformed", message: parsed.error.issues[0].message, usage: USAGE };
    },
  };
}

/** A logger that keeps its lines, as `{message, ...fields}`. */
export function recordingLogger() {
  const warnings = [];
  const traces = [];
  return {
    warnings,
    traces,
    warn: (fields, message) => void warnings.push({ message, ...fields }),
    debug: (fields, message) => void traces.push({ message, ...fields }),
  };
}
