import { expect, test } from 'vitest';
import { withSettings } from '../../engine/conf/testing/xml.ts';
import { readProperties } from '../../engine/conf/xml.ts';
import { AllowedEdits } from './allowed-edits.ts';

const site = (settings) => withSettings('<configuration>\n</configuration>', settings);
const STARTER = new Map([['yarn-site.xml', site({ 'yarn.a.size': 1, 'yarn.b': 2 })]]);

test('only the keys that a lab names may change, and they keep their lines', () => {
  const edits = new AllowedEdits(STARTER, { 'yarn-site.xml': ['yarn.a.*'] });
  const conf = edits.filter(new Map([['yarn-site.xml', site({ 'yarn.b': 9, 'yarn.a.size': 5 })]]));
  expect(readProperties(conf, 'yarn-site.xml')).toMatchObject([
    { name: 'yarn.b', value: '2' },
    { name: 'yarn.a.size', value: '5', location: { line: 3 } },
  ]);
  expect(edits.notices).toMatchObject([{ message: expect.stringMatching(/`yarn.b`/), where: { line: 2 } }]);
});

test('a fixed file can be neither removed nor joined by another that Hadoop reads', () => {
  const conf = new AllowedEdits(STARTER, {}).filter(new Map([['mapred-site.xml', site({ x: 1 })]]));
  expect(conf).toEqual(STARTER);
});

test('a student cannot bring nodes of their own', () => {
  const edits = new AllowedEdits(STARTER, {});
  expect(edits.filter(new Map([...STARTER, ['nodes.yaml', '- { name: big, memoryMB: 99999 }']]))).toEqual(STARTER);
  expect(edits.notices).toMatchObject([{ message: expect.stringMatching(/`nodes.yaml`/) }]);
});
