import { join } from "node:path";
import { serverEdit, skillFiles } from "./entries.js";
import { type Host, scopeFolder, userFolder } from "./host.js";

/** Cursor's prompt hook can only block, so it gets none. */
export const cursor: Host = {
  name: "cursor",
  title: "Cursor",
  signs: ({ root, env }) => [join(root, ".cursor"), join(root, ".cursorrules"), userFolder(env, ".cursor")],
  commands: (site) => skillFiles(join(scopeFolder(site, ".agents"), "skills"), site),
  server: (site) => serverEdit(join(scopeFolder(site, ".cursor"), "mcp.json"), site),
  notes: () => [
    "Switch the workgate server on in the MCP settings, then type /work <what to do>. Halts are not enforced.",
  ],
};
