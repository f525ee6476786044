import { chmodSync, existsSync, lstatSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf } from '../../grader/errors.ts';
import { writeAtomically } from '../../grader/files/atomic.ts';
import { listFolder } from '../../grader/files/folder.ts';
import { type Contents, type Files, isToolFolder, readEntries, sameBytes } from '../../grader/files/listing.ts';
import { OWN_FOLDER } from '../../grader/submission/lab-record.ts';
import { SUBMISSION_LIMITS } from '../../grader/submission/submission.ts';
import { keep } from './keep.ts';

/** The record itself, reports, editors' scratch files, and documents that no command here could use. */
const PRIVATE = /^session\.jsonl[. ]*(\/|$)|^yarnlab-report\/|(~|#|\.(tmp|swp|zip|pdf|docx?|odt|png|jpe?g|gif|heic))$/i;
/** On Windows these would name another folder, drive or stream. */
const UNPORTABLE = /[\\:\p{Cc}]|~\d/u;

type Edit = readonly [path: string, content: Uint8Array | undefined];

/** Carries changes both ways between the student's folder and the sandbox's. In a clash, the student's editor wins. */
export class FolderSync {
  private readonly onHost: Map<string, Uint8Array>;
  private readonly inSandbox: Map<string, Uint8Array>;
  private readonly said = new Set<string>();

  /** `agreed` is what both sides held when they were last the same. */
  constructor(
    private readonly folder: string,
    agreed: Files,
    private readonly say: (message: string) => void,
  ) {
    this.onHost = new Map([...agreed].filter(([path]) => isShared(path)));
    this.inSandbox = new Map(agreed);
  }

  /** Writes to the folder what commands have changed. */
  save(sandbox: Files): void {
    for (const [path, content] of changes(this.inSandbox, sandbox)) {
      put(this.inSandbox, path, content);
      try {
        if (isShared(path)) this.saveOne(path, content);
        else if (content)
          this.sayOnce(`${path} stays in the shell: files with such a name are not copied to your folder.`);
      } catch (error) {
        this.sayOnce(`${path} stays in the shell, since it could not be saved to your folder: ${messageOf(error)}`);
      }
    }
  }

  /** What has changed in the folder. The caller must put it in the sandbox. */
  async takeEdits(): Promise<Edit[]> {
    const { files, unread } = await readShared(this.folder);
    for (const { path, reason } of unread)
      if (!this.inSandbox.has(path)) this.sayOnce(`${path} ${reason}, so the shell does not have it.`);
    const edits = changes(this.onHost, files).filter(([path]) => !unread.some((each) => each.path === path));
    for (const [path, content] of edits) for (const side of [this.onHost, this.inSandbox]) put(side, path, content);
    return edits;
  }

  private saveOne(path: string, content: Uint8Array | undefined): void {
    const target = this.withinFolder(path);
    const found = existsSync(target) ? readFileSync(target) : undefined;
    if (!sameBytes(found, content) && !sameBytes(found, this.onHost.get(path))) {
      const other = content ? ` What the command wrote is in ${keep(this.folder, path, content)}.` : '';
      this.say(`${path} was changed both by a command and outside the shell. Yours stays.${other}`);
      return;
    }
    if (content) {
      const mode = found && statSync(target).mode;
      writeAtomically(target, content, { draft: join(this.folder, `${OWN_FOLDER}.tmp`) });
      if (mode) chmodSync(target, mode);
    } else if (found) {
      keep(this.folder, path, found);
      rmSync(target);
    }
    put(this.onHost, path, content);
  }

  /** Nothing is written through a link, which could lead anywhere. */
  private withinFolder(path: string): string {
    let target = this.folder;
    for (const name of path.split('/')) {
      target = join(target, name);
      const stats = lstatSync(target, { throwIfNoEntry: false });
      if (stats && !stats.isFile() && !stats.isDirectory()) throw new Error(`${name} is a link or a device there`);
    }
    return target;
  }

  private sayOnce(message: string): void {
    if (!this.said.has(message)) this.say(message);
    this.said.add(message);
  }
}

/** The files of a folder that the sandbox gets. */
export async function readShared(folder: string): Promise<Contents> {
  const entries = (await listFolder(folder)).filter(({ path }) => isShared(path));
  return readEntries(entries, SUBMISSION_LIMITS);
}

function isShared(path: string): boolean {
  return !PRIVATE.test(path) && !UNPORTABLE.test(path) && !path.split('/').some(isToolFolder);
}

/** Removals first, since a folder may have taken a file's name. */
function changes(before: Files, after: Files): Edit[] {
  const removed = [...before.keys()].filter((path) => !after.has(path)).map((path): Edit => [path, undefined]);
  return [...removed, ...[...after].filter(([path, content]) => !sameBytes(before.get(path), content))];
}

function put(files: Map<string, Uint8Array>, path: string, content: Uint8Array | undefined): void {
  if (content) files.set(path, content);
  else files.delete(path);
}
