import type { Ask } from '../framework/application-master.ts';

/** How near a container is to the data that it was asked for. */
export type Level = 'node' | 'rack' | 'any';

interface Located {
  readonly host: string;
  readonly rack: string;
}

/** How many containers an attempt still wants on each host and rack, by priority. */
export class Places {
  private readonly tables = new Map<number, Map<string, number>>();

  update({ priority, count, places = new Map() }: Ask): void {
    const table = this.tables.get(priority) ?? new Map();
    for (const [name, wanted] of places) table.set(name, wanted);
    if (count > 0) this.tables.set(priority, table);
    else this.tables.delete(priority);
  }

  /** A place that an ApplicationMaster has set to 0 still counts, as in Hadoop. One that the scheduler has used up does not. */
  namedAt(priority: number): number {
    return this.tables.get(priority)?.size ?? 0;
  }

  /** By host or rack. */
  wantedAt(priority: number): ReadonlyMap<string, number> {
    return this.tables.get(priority) ?? new Map();
  }

  /** A host counts only while its rack is wanted too. */
  levelOf(priority: number, { host, rack }: Located): Level {
    const table = this.tables.get(priority);
    if (!table?.get(rack)) return 'any';
    return table.get(host) ? 'node' : 'rack';
  }

  take(priority: number, { host, rack }: Located, level: Level): void {
    if (level === 'any') return;
    const table = this.tables.get(priority);
    for (const name of level === 'node' ? [host, rack] : [rack]) {
      const left = (table?.get(name) ?? 0) - 1;
      if (left > 0) table?.set(name, left);
      else table?.delete(name);
    }
  }
}
