export const MODES = ["off", "mini", "max"] as const;
export type Mode = (typeof MODES)[number];

/** Who writes a reconstruction: code, the host's agent, or a model of our own. */
export const REFINERS = ["rules", "agent", "model"] as const;
export type Refiner = (typeof REFINERS)[number];
