import { expect, test } from 'vitest';
import { renderUi } from './render.ts';

const root = {
  name: 'root',
  path: 'root',
  state: 'RUNNING',
  capacityPercent: 100,
  guaranteedMb: 4096,
  maximumMb: 4096,
  usedMb: 0,
  pendingMb: 0,
  applicationCount: 0,
  children: [],
};

test.each([
  { fair: undefined, headings: ['Guaranteed', 'Maximum', 'Applications', 'State'] },
  {
    fair: { policy: 'DRF', instantaneousMb: 512 },
    headings: ['Steady share', 'Instantaneous', 'Maximum', 'Applications', 'Policy'],
  },
])("the queues' page has the columns $headings", ({ fair, headings }) => {
  const html = renderUi({ content: { kind: 'scheduler', root: { ...root, fair } }, startMs: 0, nowMs: 0 });
  expect(html.match(/(?<=<th scope="col"[^>]*>)[^<]+/g).slice(3)).toEqual(headings);
});
