import type { ConfFiles } from '../../cluster/port.ts';
import type { Files } from './listing.ts';
import { decodeText } from './text.ts';

export const CONF_FOLDER = 'conf/';

/** The conf folder of a working folder. */
export function confOf(files: Files): ConfFiles {
  return new Map(
    [...files]
      .filter(([path]) => path.startsWith(CONF_FOLDER))
      .map(([path, content]) => [path.slice(CONF_FOLDER.length), decodeText(path, content)]),
  );
}
