import * as z from "zod";
import type { Slot } from "../memory.js";
import type { DirectiveSet } from "../step.js";
import { canBeAboutScreen } from "./ui-work.js";

const line = z.string().trim().min(1).max(2000);

const designSchema = z.object({
  reuse: z.union([z.array(line).max(50), line.transform((name) => [name])]).default([]),
  empty: line.optional(),
  loading: line.optional(),
  error: line.optional(),
});
export type Design = z.infer<typeof designSchema>;

const designSlot: Slot<Design> = { key: "design", schema: designSchema };

function designLines({ reuse, empty, loading, error }: Design): string[] {
  const parts = { Reuses: reuse.join(", "), "Empty state": empty, "Loading state": loading, "Error state": error };
  return Object.entries(parts).flatMap(([name, text]) => (text ? [`${name}: ${text}`] : []));
}

/** Work on a screen gets a short design brief, and its looks are left to the user. */
export const uiSet: DirectiveSet<Design> = {
  name: "ui",
  applies({ type, isRefinersType, domains, gaps, reading, files }): boolean {
    if ((isRefinersType && type === "frontend") || gaps.includes("loose-looks")) return true;
    const namesScreen = type === "frontend" || (type === "feature" && domains.includes("frontend"));
    return namesScreen && canBeAboutScreen(reading, files);
  },
  judgedByEye: true,
  brief: {
    slot: designSlot,
    instruction:
      "This is UI work: look for components to reuse, and add a short design brief, leaving out states that do not apply. " +
      "The user judges looks by eye, so give evidence only where it is asked for; a grep of the stylesheet shows an exact value.",
    template: [
      "design:",
      "  reuse: [<existing component>]",
      "  empty: <what shows with no data>",
      "  loading: <what shows while waiting>",
      "  error: <what shows on failure>",
    ],
    report: (design) => [{ title: "The agent's design brief", lines: designLines(design) }],
  },
};
