import { NotModelled } from '../../../engine/errors.ts';
import { type GenericOptions, parseGenericOptions } from '../../embedded/jar/generic-options.ts';
import type { PlanContext } from './plan.ts';

/** Takes `-D`, `-fs` and `-jt` off the front, to be screened as settings. The options that name files are refused. */
export function takeGenericOptions({ args, write }: Pick<PlanContext, 'args' | 'write'>): GenericOptions {
  const options = parseGenericOptions({
    args,
    out: (text) => write('stdout', String(text)),
    log: (level, logger, message) => write('stderr', `${level} ${logger}: ${message}\n`),
  });
  // What a `--` has shielded would be an option again once the command line is put back together.
  const [first = ''] = options.args;
  if (/^(-+$|--?(D|fs|jt|conf(?!Key$)|files|libjars|archives|tokenCacheFile))/.test(first)) {
    throw new NotModelled(`${first} at this place with --hadoop`);
  }
  return options;
}
