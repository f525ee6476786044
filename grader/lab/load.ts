import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import * as z from 'zod/mini';
import { InputError, LabError } from '../errors.ts';
import { CONF_FOLDER } from '../files/conf.ts';
import { readFolder } from '../files/folder.ts';
import type { Files } from '../files/listing.ts';
import { SUBMISSION_LIMITS } from '../submission/submission.ts';
import type { Lab } from './lab.ts';
import { LatePolicy } from './late-policy.ts';
import { Rubric } from './rubric.ts';
import { readSettingsFile } from './settings-file.ts';

const BUNDLED = fileURLToPath(new URL('../../features', import.meta.url));
const SETTINGS = 'lab.yaml';

const KEYS = 'must be "all", or a list of keys';
const LabSettings = z.strictObject(
  {
    title: z.string('is required, and must be text').check(z.minLength(1, 'must not be empty')),
    editable: z.optional(
      z.record(
        z.string().check(z.regex(/^[\w.-]+\.xml$/)),
        z.union([z.literal('all'), z.array(z.string(KEYS))], KEYS),
        'must name XML files of the conf folder, each with "all" or a list of keys',
      ),
    ),
    late: z.optional(LatePolicy),
    rubric: z.optional(Rubric),
  },
  'must hold keys and values, such as "title: My lab"',
);

export async function bundledLabs(): Promise<Lab[]> {
  return Promise.all((await bundledNames()).map((name) => readLab(join(BUNDLED, name))));
}

/** A bare name means the bundled lab, so a student's folder of the same name never stands in for it. */
export async function loadLab(nameOrFolder: string): Promise<Lab> {
  const names = await bundledNames();
  if (names.includes(nameOrFolder)) return readLab(join(BUNDLED, nameOrFolder));
  if (existsSync(join(nameOrFolder, SETTINGS))) return readLab(nameOrFolder);
  throw new InputError(
    `${nameOrFolder} is neither a folder with a ${SETTINGS} nor a bundled lab (${names.join(', ')})`,
  );
}

/** One of a lab's own folders, such as `starter`, read under the same limits as a student's. */
export async function readLabFolder(folder: string): Promise<Files> {
  if (!existsSync(folder)) throw new LabError(`${folder}: the lab needs this folder`);
  const { files, unread } = await readFolder(folder, SUBMISSION_LIMITS);
  if (unread.length > 0)
    throw new LabError(unread.map(({ path, reason }) => `${join(folder, path)}: the file ${reason}`).join('\n'));
  return files;
}

async function bundledNames(): Promise<string[]> {
  return (await readdir(BUNDLED)).filter((name) => existsSync(join(BUNDLED, name, SETTINGS))).sort();
}

async function readLab(folder: string): Promise<Lab> {
  const { title, editable = {}, late, rubric } = await readSettingsFile(join(folder, SETTINGS), LabSettings);
  const starter = await readLabFolder(join(folder, 'starter'));
  if (![...starter.keys()].some((path) => path.startsWith(CONF_FOLDER))) {
    throw new LabError(`${join(folder, 'starter', CONF_FOLDER)}: the lab needs Hadoop's conf files here`);
  }
  return {
    name: basename(resolve(folder)),
    title,
    folder: resolve(folder),
    editable: Object.fromEntries(Object.entries(editable).map(([file, keys]) => [file, keys === 'all' ? ['*'] : keys])),
    starter,
    late,
    rubric,
  };
}
