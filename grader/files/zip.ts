import { buffer } from 'node:stream/consumers';
import yauzl from 'yauzl';
import { InputError, messageOf } from '../errors.ts';
import { type Contents, checkEntryCount, type Entry, isToolFolder, readEntries, type SizeLimits } from './listing.ts';

const FILE_TYPE_BITS = 0o170000;
const SYMBOLIC_LINK = 0o120000;

/** Reads a zip into memory. Nothing is unpacked to disk, and an entry that lies about its size is refused. */
export async function readZip(file: string, limits: SizeLimits): Promise<Contents> {
  // With its own decoding on, yauzl gives up on a whole archive for one name that holds `../`.
  const zip = await yauzl.openPromise(file, { decodeStrings: false, autoClose: false }).catch((error) => {
    throw 'syscall' in error ? error : new InputError(`${file} is neither a folder nor a readable zip file`);
  });
  try {
    checkEntryCount(file, zip.entryCount);
    const entries: Entry[] = [];
    for await (const entry of zip.eachEntry()) {
      const names = entry.fileNameRaw.toString('utf8').split(/[\\/]/);
      const folders = names.slice(0, -1).filter((name) => name !== '' && name !== '.');
      const path = [...folders, names.at(-1)].join('/');
      if (names.includes('..')) entries.push({ path, reason: 'has a path that leads out of the zip' });
      else if (names.at(-1) !== '' && !folders.some(isToolFolder)) entries.push(describe(zip, entry, path));
    }
    return await readEntries(entries, limits);
  } catch (error) {
    throw error instanceof InputError ? error : new InputError(`${file} cannot be unpacked: ${messageOf(error)}`);
  } finally {
    zip.close();
  }
}

function describe(zip: yauzl.ZipFile, entry: yauzl.Entry, path: string): Entry {
  if (((entry.externalFileAttributes >>> 16) & FILE_TYPE_BITS) === SYMBOLIC_LINK) return { path, reason: 'is a link' };
  if (entry.isEncrypted()) return { path, reason: 'is protected by a password' };
  return { path, bytes: entry.uncompressedSize, read: async () => buffer(await zip.openReadStreamPromise(entry)) };
}
