import { expect, it } from "vitest";
import { nearNames } from "../../scoring/near-names.js";

it.each([
  ["auth.service.ts", "app/Services/AuthService.php"],
  ["userStore.js", "lib/user_store.py"],
])("takes %s for %s, and for nothing unrelated", (name, real) => {
  expect(nearNames(name, ["src/total.js", real, "test/old.test.ts"]).likely).toEqual([real]);
});
