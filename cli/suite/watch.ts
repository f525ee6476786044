import { type FSWatcher, watch } from 'node:fs';
import { join, resolve } from 'node:path';

/** An editor saves in several steps. */
const SETTLE_MS = 150;
/** What a run can read. An editor's swap files, and logs that the run's output goes to, start no run. */
const INPUT = /^[^.].*\.(feature|xml|yaml|csv|tsv|conf)$/;

/** Notices edits in folders, also those that are made while a run is under way. */
export class FolderWatch {
  private readonly watchers = new Map<string, FSWatcher>();
  private isChanged = false;
  private settling: NodeJS.Timeout | undefined;
  private wake: (() => void) | undefined;

  /** `outputs` are the files that a run writes. */
  constructor(private readonly outputs: readonly string[]) {}

  add(path: string): void {
    const folder = resolve(path);
    if (this.watchers.has(folder)) return;
    const onEdit = (_: string, name: string | null): void => {
      if (!name || !INPUT.test(name) || this.outputs.some((output) => resolve(output) === join(folder, name))) return;
      clearTimeout(this.settling);
      this.settling = setTimeout(() => {
        this.isChanged = true;
        this.wake?.();
      }, SETTLE_MS);
    };
    this.watchers.set(folder, watch(folder, onEdit));
  }

  async nextChange(): Promise<void> {
    if (!this.isChanged)
      await new Promise<void>((wake) => {
        this.wake = wake;
      });
    this.isChanged = false;
  }

  close(): void {
    clearTimeout(this.settling);
    for (const watcher of this.watchers.values()) watcher.close();
  }
}
