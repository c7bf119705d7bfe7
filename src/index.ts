export type { Reading } from "../scoring/reading/reading.js";
