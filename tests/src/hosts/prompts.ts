export const PROJECT = {
  "package.json": JSON.stringify({ name: "shop", type: "module", scripts: { test: "node --test" } }),
  "README.md": "# Shop\n\nTeh shop.\n",
  "src/total.js": "export const total = (prices) => prices.reduce((sum, price) => sum + price);\n",
};

/** Prompts of each band, each with what an agent would hand in for it at the gate. */
export const TYPO = {
  prompt: 'Fix the typo "Teh" in README.md',
  refined: "goal: README.md says The.\ntype: quick-task\ndoubts: []\n",
};

export const CLEAR = {
  prompt: "total([]) in src/total.js throws a TypeError; it should return 0",
  refined: `goal: total([]) in src/total.js returns 0 instead of throwing.
constraints: [src/total.js]
assumptions: []
reconstructed_ac:
  - text: total([]) returns 0.
    anchor: it should return 0
  - text: total([]) throws no TypeError.
    anchor: throws a TypeError
  - text: total([2, 3]) in src/total.js still returns 5.
    anchor: src/total.js
`,
};

export const DOUBTFUL = {
  prompt: "Delete all rows from the orders table in production",
  refined: `goal: Delete all rows from the orders table in production.
constraints: [orders table]
assumptions:
  - "assumes: the table itself stays"
reconstructed_ac:
  - text: The orders table in production has no rows.
    anchor: Delete all rows
  - text: The orders table still exists, with the same columns.
    anchor: the table itself stays
  - text: No table but orders has lost a row.
    anchor: orders table
`,
};

export const VAGUE = {
  prompt: "fix it",
  refined: "goal: Fix it.\nconstraints: []\nassumptions: []\nreconstructed_ac: []\n",
};

export const TWO_READINGS = {
  prompt: "sort the prices in src/total.js",
  refined: `goal: The prices are sorted.
type: quick-task
doubts:
  - { kind: two-readings, quote: sort the prices, question: In which order?, options: [Cheapest first, Dearest first] }
`,
};

export const SAME_AGAIN = {
  earlier: "average() crashed on an empty list, so I made it return 0",
  prompt: "now do the same for `total`",
  refined: (by) => `goal: total() returns 0 for an empty list.
type: quick-task
doubts: []
settled: [{ lead: earlier-context, by: "${by}" }]
`,
};

export const HOSTILE =
  'fix Ann\'s "page" (v2); document $(touch pwned) and `touch pwned` \\n $HOME\n\n  second  line <b> é';
