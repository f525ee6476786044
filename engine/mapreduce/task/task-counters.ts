// The counters that the framework keeps around a program's own. Where both count the same thing, they add up.

import type { Footprint } from '../../nodemanager/memory-monitor.ts';
import { TASK_OVERHEAD } from '../cost-model.ts';
import type { Counters } from '../counters.ts';
import type { MapWork, ReduceWork, Split, Work } from '../job.ts';
import { SEGMENT_TRAILER_BYTES } from '../serialized-size.ts';

const BYTES_PER_MB = 2 ** 20;

export function mapCounters(split: Split, work: MapWork<unknown>, reduces: number, jvm: Footprint): Counters[] {
  const materializedBytes = work.shuffled.bytes + reduces * SEGMENT_TRAILER_BYTES;
  const own = {
    SPLIT_RAW_BYTES: split.serializedBytes,
    HDFS_BYTES_READ: split.serializedBytes + (work.counters.BYTES_READ ?? 0),
    HDFS_READ_OPS: 1,
    MAP_PHYSICAL_MEMORY_BYTES_MAX: jvm.physicalMb * BYTES_PER_MB,
    MAP_VIRTUAL_MEMORY_BYTES_MAX: jvm.virtualMb * BYTES_PER_MB,
  };
  const sorted = {
    MAP_OUTPUT_MATERIALIZED_BYTES: materializedBytes,
    FILE_BYTES_WRITTEN: materializedBytes,
    SPILLED_RECORDS: work.shuffled.count,
    COMBINE_INPUT_RECORDS: 0,
  };
  return [commonCounters(jvm), work.counters, own, reduces > 0 ? sorted : outputCounters(work, 4)];
}

export function reduceCounters(work: ReduceWork, maps: number, jvm: Footprint): Counters[] {
  const mergedBytes = maps > 0 ? work.shuffled.bytes + SEGMENT_TRAILER_BYTES : 0;
  const own = {
    FILE_BYTES_READ: mergedBytes,
    FILE_BYTES_WRITTEN: mergedBytes,
    COMBINE_INPUT_RECORDS: 0,
    COMBINE_OUTPUT_RECORDS: 0,
    REDUCE_SHUFFLE_BYTES: work.shuffled.bytes + maps * SEGMENT_TRAILER_BYTES,
    REDUCE_INPUT_RECORDS: work.shuffled.count,
    REDUCE_OUTPUT_RECORDS: 0,
    SPILLED_RECORDS: work.shuffled.count,
    SHUFFLED_MAPS: maps,
    MERGED_MAP_OUTPUTS: maps,
    REDUCE_PHYSICAL_MEMORY_BYTES_MAX: jvm.physicalMb * BYTES_PER_MB,
    REDUCE_VIRTUAL_MEMORY_BYTES_MAX: jvm.virtualMb * BYTES_PER_MB,
    BAD_ID: 0,
    CONNECTION: 0,
    IO_ERROR: 0,
    WRONG_LENGTH: 0,
    WRONG_MAP: 0,
    WRONG_REDUCE: 0,
  };
  return [commonCounters(jvm), work.counters, own, outputCounters(work, 5)];
}

function outputCounters({ part }: Work, readOperations: number): Counters {
  if (!part) return { BYTES_WRITTEN: 0 };
  return {
    BYTES_WRITTEN: part.length,
    HDFS_BYTES_WRITTEN: part.length,
    HDFS_READ_OPS: readOperations,
    HDFS_WRITE_OPS: 2,
  };
}

function commonCounters(jvm: Footprint): Counters {
  return {
    FILE_BYTES_READ: 0,
    FILE_BYTES_WRITTEN: TASK_OVERHEAD.jobConfBytes,
    FILE_READ_OPS: 0,
    FILE_LARGE_READ_OPS: 0,
    FILE_WRITE_OPS: 0,
    HDFS_BYTES_READ: 0,
    HDFS_BYTES_WRITTEN: 0,
    HDFS_READ_OPS: 0,
    HDFS_LARGE_READ_OPS: 0,
    HDFS_WRITE_OPS: 0,
    HDFS_BYTES_READ_EC: 0,
    SPILLED_RECORDS: 0,
    FAILED_SHUFFLE: 0,
    MERGED_MAP_OUTPUTS: 0,
    GC_TIME_MILLIS: TASK_OVERHEAD.garbageCollectionMs,
    CPU_MILLISECONDS: TASK_OVERHEAD.cpuMs,
    PHYSICAL_MEMORY_BYTES: jvm.physicalMb * BYTES_PER_MB,
    VIRTUAL_MEMORY_BYTES: jvm.virtualMb * BYTES_PER_MB,
    COMMITTED_HEAP_BYTES: TASK_OVERHEAD.committedHeapMb * BYTES_PER_MB,
  };
}
