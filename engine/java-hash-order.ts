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
  const bucketOf = (key: Key): number => {
    const hash = hashOf(key);
    return (hash ^ (hash >>> 16)) & (buckets - 1);
  };
  return keys.toSorted((a, b) => bucketOf(a) - bucketOf(b));
}
