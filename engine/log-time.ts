/** A time as log4j prints it: `2025-01-06 09:00:00,000`. The cluster's zone is UTC. */
export function logTime(timeMs: number): string {
  return new Date(timeMs).toISOString().replace('T', ' ').replace('.', ',').slice(0, -1);
}
