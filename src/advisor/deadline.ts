/**
 * Allows for the classifier's 25 s and the slower generator's 40 s. It does not follow `model.timeouts`,
 * since the host's timeout was written once, by `init`, and the settings can change after that.
 */
export const ADVICE_DEADLINE_SECONDS = 67;

/** For the host's entry of the prompt hook: the deadline, and time to start and to leave. */
export const HOOK_TIMEOUT_SECONDS: number = ADVICE_DEADLINE_SECONDS + 8;
