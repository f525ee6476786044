/** The bytes that Hadoop's variable-length encoding takes for a count. */
export function variableLongBytes(count: number): number {
  return count < 128 ? 1 : 1 + Math.ceil(Math.log2(count + 1) / 8);
}

/** A `Text` is its length and then its bytes. */
export function textBytes(lengthBytes: number): number {
  return variableLongBytes(lengthBytes) + lengthBytes;
}

/** A record in a map's output file starts with the lengths of its key and its value. */
export function shuffledRecordBytes(keyBytes: number, valueBytes: number): number {
  return textBytes(keyBytes) + textBytes(valueBytes);
}

/** Each reducer's segment of that file ends with a marker and a checksum. */
export const SEGMENT_TRAILER_BYTES = 6;
