import { isUtf8 } from 'node:buffer';
import { join } from 'node:path';
import { LabError } from '../errors.ts';
import type { Files } from '../files/listing.ts';
import { evaluate, FormulaError, type Values } from './formula.ts';
import type { Lab } from './lab.ts';
import { drawValues } from './parameters.ts';

const PLACEHOLDER = /\{\{(.*?)\}\}/g;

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

export function fillText(text: string, values: Values, file: string): string {
  return text.replace(PLACEHOLDER, (placeholder, formula: string, offset: number) => {
    try {
      return String(evaluate(formula, values));
    } catch (error) {
      if (!(error instanceof FormulaError)) throw error;
      throw new LabError(`${file}:${text.slice(0, offset).split('\n').length}: ${placeholder} ${error.message}`);
    }
  });
}
