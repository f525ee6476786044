import { parseArgs } from 'node:util';
import { NotModelled } from '../engine/errors.ts';

/** yarnlab's own client, which is an unmanaged ApplicationMaster. It is run as any class is: `yarn yarnlab.Reserve`. */
export const RESERVE_CLASS = 'yarnlab.Reserve';

export const RESERVE_USAGE =
  `Usage: yarn ${RESERVE_CLASS} --containers N --memory MB [--vcores N] [--queue QUEUE] [--name NAME] ` +
  '[--priority N] [--seconds N] [--yield]\n';

export interface ReserveOptions {
  readonly name: string;
  readonly queue: string;
  readonly containers: number;
  readonly memoryMb: number;
  readonly vcores: number;
  readonly priority: number;
  /** How long it lasts. 0 is until it is killed. */
  readonly seconds: number;
  readonly heedsWarnings: boolean;
}

const MAX_CONTAINERS = 10_000;
const TEXT = { type: 'string' } as const;
const OPTIONS = {
  ...{ name: TEXT, queue: TEXT, containers: TEXT, memory: TEXT, vcores: TEXT, priority: TEXT, seconds: TEXT },
  yield: { type: 'boolean' },
} as const;

/** Undefined for wrong usage. */
export function parseReserveOptions(args: readonly string[]): ReserveOptions | undefined {
  const { values, positionals } = parseArgs({ args: [...args], options: OPTIONS, strict: false });
  const { name = 'reservation', queue = 'default', containers, memory, vcores = '1' } = values;
  const { priority = '0', seconds = '0' } = values;
  const isValid =
    positionals.length === 0 &&
    Object.keys(values).every((key) => Object.hasOwn(OPTIONS, key)) &&
    [containers, memory, vcores, priority, seconds].every((each) => /^\d{1,7}$/.test(String(each)));
  if (!isValid || typeof name !== 'string' || typeof queue !== 'string') return undefined;
  if (Number(containers) > MAX_CONTAINERS)
    throw new NotModelled(`a reservation of more than ${MAX_CONTAINERS} containers`);
  return {
    name,
    queue,
    containers: Number(containers),
    memoryMb: Number(memory),
    vcores: Number(vcores),
    priority: Number(priority),
    seconds: Number(seconds),
    heedsWarnings: values.yield !== undefined,
  };
}
