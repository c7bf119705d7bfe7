export { adviseOn as gatePrompt } from "../advisor/advise-on.js";
