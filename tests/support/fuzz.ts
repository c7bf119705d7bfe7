/** `FUZZ=50 npm test` makes a long run of the seeded ones. */
const SCALE = Number(process.env.FUZZ ?? 1);

export const runs = (usual: number) => usual * SCALE;

export const FUZZ_TIMEOUT = { timeout: 120_000 * SCALE };
