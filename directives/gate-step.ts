/** The id of the gate. It has a file of its own because the idle hook needs it, and must load nothing else. */
export const GATE_STEP = "refine";
