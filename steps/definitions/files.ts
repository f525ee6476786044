import { whyUnusable } from '../causes/file.ts';
import { SAMPLE_WORK } from '../examples.ts';
import { topic } from '../vocabulary.ts';
import { code } from '../wording.ts';
import type { LabWorld } from '../world.ts';

const step = topic('Files');

step({
  text: "{string} differs from the starter's",
  means: "The student's file differs by more than spacing.",
  example: `Then "report.md" differs from the starter's`,
  submission: SAMPLE_WORK,
  run: expectEdited,
});

function expectEdited(this: LabWorld, name: string): void {
  const expected = `${code(name)} holds your own work.`;
  const file = this.work.file(name);
  if (!('text' in file)) this.fail(expected, whyUnusable(name, file));
  if (file.state === 'edited' && file.text.trim() !== '') return;
  this.fail(expected, {
    found: file.state === 'edited' ? `${code(name)} is empty.` : `${code(name)} is the starter's, with nothing added.`,
    where: { file: name },
    why: 'There is nothing in it to mark. Changes to spacing and line ends do not count.',
    next: 'Write what the handout asks for in this file, and save it before you hand it in.',
  });
}
