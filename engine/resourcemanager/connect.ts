import type { Engine } from '../engine.ts';
import { HadoopException } from '../errors.ts';
import { type Routine, waitUntil } from '../process.ts';
import type { ResourceManager } from './resource-manager.ts';

const MAX_WAIT_MS = 900_000;
const REPORTED_RETRIES = 10;

/** A client retries for fifteen minutes before it gives up. `onRetry` hears of the first ten tries, a second apart. */
export function* connect(engine: Engine, address: string, onRetry?: (tries: number) => void): Routine<ResourceManager> {
  const isUp = (): boolean => engine.resourceManager !== undefined;
  if (!isUp() && engine.unmodelledStart) throw engine.unmodelledStart;
  for (let tries = 0; tries < REPORTED_RETRIES; tries += 1) {
    if (yield* waitUntil(engine.daemonsChanged, isUp, 1000)) break;
    onRetry?.(tries);
  }
  yield* waitUntil(engine.daemonsChanged, isUp, MAX_WAIT_MS);
  if (engine.resourceManager) return engine.resourceManager;
  throw new HadoopException(
    'java.net.ConnectException',
    `Call From localhost/127.0.0.1 to ${address} failed on connection exception: java.net.ConnectException: Connection refused`,
  );
}
