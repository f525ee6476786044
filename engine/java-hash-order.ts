export function javaHashOf(text: string): number {
  let hash = 0;
  for (let index = 0; index < text.length; index += 1) hash = (Math.imul(hash, 31) + text.charCodeAt(index)) | 0;
  return hash;
}

/** The order in which a Java `HashMap` would list these keys, had they been put in one by one. */
export function inJavaHashOrder<Key>(
  keys: readonly Key[],
  hashOf: (key: Key) => number = (key) => javaHashOf(String(key)),
): Key[] {
  let buckets = 16;
  while (keys.length > buckets * 0.75) buckets *= 2;
  return keys
    .map((key) => {
      const hash = hashOf(key);
      return { key, bucket: (hash ^ (hash >>> 16)) & (buckets - 1) };
    })
    .sort((a, b) => a.bucket - b.bucket)
    .map(({ key }) => key);
}
