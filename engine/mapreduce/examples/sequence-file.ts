// As much of Hadoop's SequenceFile format as `pi` needs: uncompressed, and holding no record or one pair of longs.

import { HadoopException } from '../../errors.ts';

const VERSION = 6;
/** Two compression flags, an empty metadata table and a sync marker. */
const HEADER_TAIL_BYTES = 2 + 4 + 16;
const PAIR_BYTES = 16;

/** The least that Hadoop puts in one split of such a file. */
export const SYNC_INTERVAL_BYTES = 100 * 1024;

export function emptySequenceFile(keyClass: string, valueClass: string): Uint8Array {
  const classes = [keyClass, valueClass].map((name) => `org.apache.hadoop.io.${name}`);
  return Buffer.concat([
    Buffer.from('SEQ'),
    Buffer.of(VERSION),
    ...classes.flatMap((name) => [Buffer.of(name.length), Buffer.from(name)]),
    Buffer.alloc(HEADER_TAIL_BYTES),
  ]);
}

export function longPairFile(key: number, value: number): Uint8Array {
  const record = Buffer.alloc(8 + PAIR_BYTES);
  record.writeInt32BE(PAIR_BYTES, 0);
  record.writeInt32BE(PAIR_BYTES / 2, 4);
  record.writeBigInt64BE(BigInt.asIntN(64, BigInt(key)), 8);
  record.writeBigInt64BE(BigInt.asIntN(64, BigInt(value)), 16);
  return Buffer.concat([emptySequenceFile('LongWritable', 'LongWritable'), record]);
}

export function readLongPair(file: Uint8Array): [key: number, value: number] {
  const bytes = Buffer.from(file);
  if (bytes.length < PAIR_BYTES || bytes.toString('latin1', 0, 3) !== 'SEQ') {
    throw new HadoopException('java.io.IOException', 'not a SequenceFile');
  }
  const start = bytes.length - PAIR_BYTES;
  return [Number(bytes.readBigInt64BE(start)), Number(bytes.readBigInt64BE(start + 8))];
}
