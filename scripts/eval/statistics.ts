/** How often something holds, as "12.5% (1/8)". */
export function share<Row>(rows: readonly Row[], holds: (row: Row) => boolean): string {
  const count = rows.filter(holds).length;
  return rows.length === 0 ? "no rows" : `${((100 * count) / rows.length).toFixed(1)}% (${count}/${rows.length})`;
}

/** The chance that a positive outscores a negative. A tie counts half. */
export function auroc(positives: readonly number[], negatives: readonly number[]): number {
  let wins = 0;
  for (const positive of positives) for (const negative of negatives) wins += (Math.sign(positive - negative) + 1) / 2;
  return wins / (positives.length * negatives.length);
}

/** The mean of each true label's F1. */
export function macroF1(pairs: readonly { truth: string; guess: string }[]): number {
  const labels = [...new Set(pairs.map(({ truth }) => truth))];
  const f1 = (label: string): number => {
    const actual = pairs.filter(({ truth }) => truth === label);
    const guessed = pairs.filter(({ guess }) => guess === label);
    return (2 * actual.filter(({ guess }) => guess === label).length) / (actual.length + guessed.length);
  };
  return labels.reduce((sum, label) => sum + f1(label), 0) / labels.length;
}
