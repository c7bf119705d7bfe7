import * as z from "zod";
import type { Slot } from "../memory.js";

const line = z.string().trim().min(1).max(2000);

export const designSchema = z.object({
  reuse: z.union([z.array(line).max(50), line.transform((name) => [name])]).default([]),
  empty: line.optional(),
  loading: line.optional(),
  error: line.optional(),
});
export type Design = z.infer<typeof designSchema>;

export const designSlot: Slot<Design> = { key: "design", schema: designSchema };

export const DESIGN_REQUEST =
  "This is UI work: look for components to reuse, and add a short design brief, leaving out states that do not apply. " +
  "Bind no check to a criterion about looks: the user judges those by eye.";

export const DESIGN_TEMPLATE = [
  "design:",
  "  reuse: [<existing component>]",
  "  empty: <what shows with no data>",
  "  loading: <what shows while waiting>",
  "  error: <what shows on failure>",
];

export function designLines({ reuse, empty, loading, error }: Design): string[] {
  const parts = { Reuses: reuse.join(", "), "Empty state": empty, "Loading state": loading, "Error state": error };
  return Object.entries(parts).flatMap(([name, text]) => (text ? [`${name}: ${text}`] : []));
}
