// Imported first by a door that answers one call and exits. By default zod generates code for each object schema on
// its first use, which pays off only over hundreds of values.
import * as z from "zod";

z.config({ jitless: true });
