/** FNV-1a, for file names. Loading `node:crypto` would slow the hook on every prompt. */
export function quickHash(text: string): bigint {
  let hash = 0xcbf29ce484222325n;
  for (const byte of Buffer.from(text)) hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return hash;
}
