import { readFile } from 'node:fs/promises';
import { isMap, isNode, isScalar, LineCounter, parseDocument } from 'yaml';
import type * as z from 'zod/mini';
import { isSlipFor } from '../../steps/wording.ts';
import { LabError } from '../errors.ts';
import { decodeText } from '../files/text.ts';

/** Reads one of a lab's YAML files, and reports all its faults at once, each with its line. */
export async function readSettingsFile<Schema extends z.ZodMiniObject>(
  path: string,
  schema: Schema,
): Promise<z.infer<Schema>> {
  const lineCounter = new LineCounter();
  const document = parseDocument(decodeText(path, await readFile(path)), {
    lineCounter,
    prettyErrors: false,
    merge: true,
  });
  const fault = (offset: number, message: string): string => `${path}:${lineCounter.linePos(offset).line}: ${message}`;
  if (document.errors.length > 0)
    throw new LabError(document.errors.map(({ pos, message }) => fault(pos[0], message)).join('\n'));

  const parsed = schema.safeParse(document.toJS() ?? {});
  if (parsed.success) return parsed.data;

  /** A key that is missing is blamed on the nearest one above it that is there. */
  const offsetOf = (keys: readonly PropertyKey[]): number => {
    if (keys.length === 0) return 0;
    const parent = document.getIn(keys.slice(0, -1), true);
    const node = isMap(parent)
      ? parent.items.find(({ key }) => isScalar(key) && key.value === keys.at(-1))?.key
      : document.getIn(keys, true);
    return (isNode(node) ? node.range?.[0] : undefined) ?? offsetOf(keys.slice(0, -1));
  };
  const known = Object.keys(schema.shape);
  const faults = parsed.error.issues.flatMap((issue) => {
    if (issue.code !== 'unrecognized_keys')
      return fault(offsetOf(issue.path), `${issue.path.join('.') || 'the file'} ${issue.message}`);
    return issue.keys.map((key) => {
      if (issue.path.length > 0)
        return fault(offsetOf([...issue.path, key]), `unknown key "${key}"; ${issue.path.join('.')} ${issue.message}`);
      const meant = known.find((name) => isSlipFor(key, name));
      const hint = meant ? `did you mean "${meant}"?` : `the keys are ${known.join(', ')}`;
      return fault(offsetOf([key]), `unknown key "${key}"; ${hint}`);
    });
  });
  throw new LabError(faults.join('\n'));
}
