import { expect, it } from "vitest";

it("refuses a bare RegExp in toMatchObject, however deep", async () => {
  expect(() => expect({ a: [{ b: "x" }] }).toMatchObject({ a: [{ b: /y/ }] })).toThrow("expected.a.0.b is a bare");
  await expect(expect(Promise.reject(new Error("x"))).rejects.toMatchObject({ message: /y/ })).rejects.toThrow("bare");
  expect({ a: "x" }).toMatchObject({ a: expect.stringMatching(/x/) });
  expect(() => expect({ a: "x" }).toMatchObject({ a: "y" })).toThrow("to match object");
});
