import { isUtf8 } from 'node:buffer';
import { join } from 'node:path';
import type { Files } from '../files/listing.ts';
import type { Values } from './formula.ts';
import type { Lab } from './lab.ts';
import { drawValues } from './parameters.ts';
import { fillText } from './placeholders.ts';

/** The lab as one student has it. A lab without parameters is the same for all. */
export function labFor(lab: Lab, student: string): Lab {
  if (lab.draw === undefined) return lab;
  const values = drawValues(lab.draw, student);
  return { ...lab, draw: undefined, values, starter: fillFiles(lab.starter, values, join(lab.folder, 'starter')) };
}

/** `folder` is where the files are, to name in a fault. */
export function fillFiles(files: Files, values: Values | undefined, folder: string): Files {
  if (values === undefined) return files;
  return new Map(
    [...files].map(([path, content]) => {
      const text = Buffer.from(content).toString();
      const isTemplate = text.includes('{{') && isUtf8(content);
      return [path, isTemplate ? Buffer.from(fillText(text, values, join(folder, path))) : content];
    }),
  );
}
