import { posix } from 'node:path';
import { byPath, type Contents, type Entry, MAX_ENTRIES } from '../../files/listing.ts';
import { readWithNestedZips } from '../../files/nested-zips.ts';
import { SUBMISSION_LIMITS } from '../../submission/submission.ts';
import type { Part } from './part.ts';

/** All that one student, or one group, handed in. */
export class Handin {
  readonly attempts: number;
  readonly submittedMs: number | undefined;
  /** The parts of the last attempt, which is the one that counts. */
  private readonly latest: readonly Part[];

  constructor(
    readonly id: string,
    readonly name: string,
    private readonly parts: readonly Part[],
  ) {
    const times = [...new Set(parts.flatMap(({ submittedMs }) => submittedMs ?? []))].sort((a, b) => a - b);
    this.attempts = Math.max(1, times.length);
    this.submittedMs = times.at(-1);
    this.latest = parts.filter(({ submittedMs }) => submittedMs === this.submittedMs);
  }

  get isMarkedLate(): boolean {
    return this.parts.some(({ isMarkedLate }) => isMarkedLate);
  }

  get attachmentId(): number | undefined {
    return this.parts.find(({ attachmentId }) => attachmentId !== undefined)?.attachmentId;
  }

  async read(): Promise<Contents> {
    const entries = await entriesOf(this.latest);
    if (entries.length > MAX_ENTRIES) {
      const reason = `holds more than ${MAX_ENTRIES} files, which is the limit`;
      return { files: new Map(), unread: [{ path: '.', reason }] };
    }
    const { files, unread } = await readWithNestedZips(entries, SUBMISSION_LIMITS);
    // The script knows a file by its first name, and of several uploads the newest is meant.
    const all = new Map(files);
    for (const { fileName = '', alias } of this.latest.toSorted(
      (a, b) => (b.attachmentId ?? 0) - (a.attachmentId ?? 0),
    )) {
      const content = files.get(fileName);
      if (alias !== undefined && content !== undefined && !all.has(alias)) all.set(alias, content);
    }
    return { files: new Map([...all].sort(([a], [b]) => byPath(a, b))), unread };
  }

  /** The names of the files of the attempts that do not count. */
  async earlierFileNames(): Promise<string[]> {
    const earlier = await entriesOf(this.parts.filter((part) => !this.latest.includes(part)));
    return [...new Set(earlier.map(({ path }) => posix.basename(path)))];
  }
}

/** Two uploads may have one name. Both are kept, and the grader says which it took. */
async function entriesOf(parts: readonly Part[]): Promise<Entry[]> {
  const entries = new Map<string, Entry>();
  const newestFirst = parts.toSorted((a, b) => (b.attachmentId ?? 0) - (a.attachmentId ?? 0));
  for (const { item, fileName } of newestFirst) {
    if (!item.isFolder && fileName === undefined) continue;
    for (const entry of await item.entries()) {
      let path = fileName ?? entry.path;
      while (entries.has(path)) path = `also/${path}`;
      entries.set(path, { ...entry, path });
      if (entries.size > MAX_ENTRIES) return [...entries.values()];
    }
  }
  return [...entries.values()];
}
