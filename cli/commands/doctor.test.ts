import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { editedBase } from '../../explain/testing/base-conf.ts';
import { doctor } from './doctor.ts';

const SUM_OF_95 = { 'yarn.scheduler.capacity.root.default.capacity': 95 };

async function run({ edits = {}, place = '.', save = (text) => text, json = true }) {
  const dir = mkdtempSync(join(tmpdir(), 'yarnlab-doctor-'));
  onTestFinished(() => rmSync(dir, { recursive: true }));
  mkdirSync(join(dir, place), { recursive: true });
  for (const [file, text] of editedBase(edits)) writeFileSync(join(dir, place, file), save(text));
  const write = vi.spyOn(process.stdout, 'write').mockReturnValue(true);
  try {
    return { status: await doctor(dir, { json }), output: write.mock.calls.map(([text]) => text).join('') };
  } finally {
    write.mockRestore();
  }
}

test.each([
  { name: 'a conf folder' },
  { name: 'its parent', place: 'conf' },
  { name: 'an installation', place: 'etc/hadoop' },
  { name: 'CRLF and a BOM', save: (text) => `\ufeff${text.replaceAll('\n', '\r\n')}` },
  { name: 'UTF-16', save: (text) => Buffer.from(`\ufeff${text}`, 'utf16le') },
])('$name gives the same error at the same line', async (form) => {
  const { status, output } = await run({ edits: SUM_OF_95, ...form });
  expect(status).toBe(1);
  expect(JSON.parse(output).findings[0]).toMatchObject({ severity: 'error', file: 'capacity-scheduler.xml', line: 4 });
});

test('a warning alone gives status 0, under the queues and the containers', async () => {
  const { status, output } = await run({ edits: { 'mapreduce.map.java.opts': '-Xmx1g' }, json: false });
  expect(status).toBe(0);
  expect(output).toMatch(/default +1024 MB +1024 MB +128 MB +4\n[\s\S]*map +256 MB +256 MB +1024 MB +4 +2\n/);
  expect(output).toContain('0 errors, 1 warning, 1 note.');
});

test('a folder with no conf files is refused', async () => {
  await expect(run({ place: 'elsewhere' })).rejects.toThrow('none of core-site.xml');
});
