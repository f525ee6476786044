import { existsSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import * as z from 'zod/mini';
import { InputError, LabError } from '../errors.ts';
import { CONF_FOLDER } from '../files/conf.ts';
import { readFolder } from '../files/folder.ts';
import { byPath, type Files } from '../files/listing.ts';
import { SUBMISSION_LIMITS } from '../submission/submission.ts';
import { labFor } from './fill.ts';
import { type Editable, HANDOUT, type Lab } from './lab.ts';
import { LatePolicy } from './late-policy.ts';
import { Parameters } from './parameters.ts';
import { fillText } from './placeholders.ts';
import { Rubric } from './rubric.ts';
import { readSettingsFile } from './settings-file.ts';

const BUNDLED = fileURLToPath(new URL('../../features', import.meta.url));
const SETTINGS = 'lab.yaml';

const KEYS = 'must be "all", or a list of keys';
const EditableFiles = z.record(
  z.string().check(z.regex(/^[\w.-]+\.xml$/)),
  z.union([z.literal('all'), z.array(z.string(KEYS))], KEYS),
  'must name XML files of the conf folder, each with "all" or a list of keys',
);
const CLUSTERS = 'must name sub-folders of the starter, in small letters, digits and hyphens';
const Clusters = z
  .record(
    z.string().check(z.regex(/^(?!conf$)[a-z][a-z\d-]*$/)),
    z.nullable(z.strictObject({ editable: z.optional(EditableFiles) }, 'may hold only "editable"')),
    CLUSTERS,
  )
  .check(z.refine((clusters) => Object.keys(clusters).length > 0, CLUSTERS));
const LabSettings = z
  .strictObject(
    {
      title: z.string('is required, and must be text').check(z.minLength(1, 'must not be empty')),
      editable: z.optional(EditableFiles),
      replay: z.optional(z.boolean('must be true or false')),
      clusters: z.optional(Clusters),
      salt: z.optional(z.string('must be text; put it in quotes')),
      parameters: z.optional(Parameters),
      late: z.optional(LatePolicy),
      rubric: z.optional(Rubric),
    },
    'must hold keys and values, such as "title: My lab"',
  )
  .check(
    z.refine(({ parameters, salt }) => parameters === undefined || Boolean(salt), {
      path: ['parameters'],
      error: 'need a "salt": any text that is this course\'s own',
    }),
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
  const settings = await readSettingsFile(join(folder, SETTINGS), LabSettings);
  const { title, editable = {}, replay = true, salt = '', parameters, clusters, late, rubric } = settings;
  const names = Object.keys(clusters ?? {});
  const starter = await readStarter(join(folder, 'starter'), names);
  const lab: Lab = {
    name: basename(resolve(folder)),
    title,
    folder: resolve(folder),
    editable: keysOf(editable),
    starter,
    skipsReplay: !replay,
    draw: parameters && { salt, parameters },
    clusters: clusters && Object.fromEntries(names.map((name) => [name, keysOf(clusters[name]?.editable ?? editable)])),
    late,
    rubric,
  };
  await checkPlaceholders(lab);
  return lab;
}

function keysOf(editable: z.infer<typeof EditableFiles>): Editable {
  return Object.fromEntries(Object.entries(editable).map(([file, keys]) => [file, keys === 'all' ? ['*'] : keys]));
}

/** With several clusters, the top `conf` holds the files that are the same in all, and each gets a copy. */
async function readStarter(folder: string, clusters: readonly string[]): Promise<Files> {
  const files = [...(await readLabFolder(folder))];
  const isCommon = ([path]: (typeof files)[number]): boolean => clusters.length > 0 && path.startsWith(CONF_FOLDER);
  const copies = clusters.flatMap((name) =>
    files.filter(isCommon).map(([path, text]) => [`${name}/${path}`, text] as const),
  );
  const starter = [...new Map([...copies, ...files.filter((file) => !isCommon(file))])].sort(([a], [b]) =>
    byPath(a, b),
  );
  for (const conf of clusters.length > 0 ? clusters.map((name) => `${name}/${CONF_FOLDER}`) : [CONF_FOLDER]) {
    if (!starter.some(([path]) => path.startsWith(conf)))
      throw new LabError(`${join(folder, conf)}: the lab needs Hadoop's conf files here`);
  }
  return new Map(starter);
}

/** Fills the lab once, so that a faulty placeholder is found with its line, and before anyone is graded. */
async function checkPlaceholders(lab: Lab): Promise<void> {
  const { values } = labFor(lab, 'sample');
  if (values === undefined) return;
  const names = (await readdir(lab.folder)).filter((name) => name === HANDOUT || name.endsWith('.feature'));
  for (const path of names.map((name) => join(lab.folder, name))) fillText(await readFile(path, 'utf8'), values, path);
}
