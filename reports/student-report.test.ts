import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { AxeBuilder } from '@axe-core/playwright';
import type { Browser, Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { launchChromium } from './chromium.ts';
import { renderStudentReport } from './student-report.ts';
import { aTimeline } from './testing/builders.ts';
import {
  crowded,
  hoursBesideSeconds,
  MARKUP,
  nestedQueues,
  severalNodes,
  withTextEverywhere,
} from './testing/extremes.ts';
import { graderFault, neverRefreshed, smallEtl, yarnBasics } from './testing/yarn-basics.ts';

const PHONE = { width: 360, height: 740 };
const DESKTOP = { width: 1100, height: 800 };

const folder = mkdtempSync(join(tmpdir(), 'yarnlab-report-'));
let reports = 0;
let browser: Browser;
let scriptless: Page;
let scripted: Page;

beforeAll(async () => {
  browser = await launchChromium();
  scriptless = await (await browser.newContext({ javaScriptEnabled: false })).newPage();
  scripted = await (await browser.newContext()).newPage();
});

afterAll(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true });
});

/** Opens a report from disk, by default with scripts off. */
async function open(
  view,
  { page = scriptless, viewport = DESKTOP, colorScheme = 'light', media = 'screen', edit = String } = {},
) {
  const file = join(folder, `${reports++}.html`);
  writeFileSync(file, edit(renderStudentReport(view)));
  await page.setViewportSize(viewport);
  await page.emulateMedia({ colorScheme, media });
  await page.goto(pathToFileURL(file).href);
  return page;
}

async function textOf(page, selector) {
  return (await page.locator(selector).allInnerTexts()).join(' ').replace(/\s+/g, ' ');
}

function styleOf(page, selector, property) {
  return page
    .locator(selector)
    .first()
    .evaluate((element, name) => getComputedStyle(element)[name], property);
}

describe('what a student reads', () => {
  const pages = {
    'two mistakes': [
      smallEtl,
      [
        ['the score', '.masthead', '60 of 90 points'],
        ['pending points', '.masthead', '10 points pending'],
        ['withheld checks', '.masthead', '1 hidden check, worth 10 more points'],
        ['what a review means', '.check.review', 'pending, not lost'],
        ['the parts of a finding', '#check-5 dt', 'Expected Found Where Why Next Scenario'],
        ['file and line', '#check-5 .source-name', 'capacity-scheduler.xml:17'],
        ['the line at fault alone marked', '#check-5 mark', /^ ?<value>20<\/value>$/],
        ['backticks as code', '#check-3 .next code', /^yarn application -status$/],
        ['the scenario of a pass', '#check-1 li', 'Then the script asked REST for the cluster metrics'],
        ['a notice', '#notices', /interrupted.*commands.sh:12/],
        ['a queue', '.queues tbody', 'etl 20% 204 MB 1024 MB RUNNING'],
        ['an application that stalled', '.applications', '1, up to 384 MB from 0:49, 1 still running'],
      ],
    ],
    'a file never refreshed': [
      neverRefreshed,
      [
        ['a whole file', '#check-4 .source', /^commands.sh$/],
        ['an application without containers', '#timeline', /nothing ran.*nope FAILED.*never got one/],
      ],
    ],
    'a fault in the lab': [
      graderFault,
      [
        ['no score', '.score-figure', /^No score yet$/],
        ['whose fault it is', '.check.error', /nothing about your work.*No step matches/],
        ['no ResourceManager', '#queues', 'no queues to show'],
      ],
    ],
    'no jobs': [
      yarnBasics({ logs: { outcome: 'blocked', blockedBy: 'default-queue' } }, { timeline: aTimeline([]) }),
      [
        ['a blocker that is hidden', '.check.blocked', 'Needs A hidden check'],
        ['no applications', '#timeline', 'No application was submitted'],
      ],
    ],
    'several nodes': [
      { ...severalNodes, score: 0 },
      [
        ['a score of zero', '.score-figure', /^0 of 90 points$/],
        ['more applications than colours', '#timeline', 'share one grey'],
        ['an idle node', '#timeline', 'worker-3:45454 no containers, 8192 MB free'],
      ],
    ],
  };

  describe.each(Object.entries(pages))('%s', (_name, [view, cases]) => {
    beforeAll(async () => {
      await open(view);
    });
    test.each(cases)('%s', async (_case, selector, text) => {
      expect(await textOf(scriptless, selector)).toMatch(text);
    });
  });

  test('links lead from the list to a blocked check, and from there to its cause', async () => {
    const page = await open(neverRefreshed);
    await page.locator('.check-list').getByRole('link', { name: 'A job succeeds in etl' }).click();
    expect(await textOf(page, ':target h3')).toBe('A job succeeds in etl');
    await page.locator(':target').getByRole('link').click();
    expect(await textOf(page, ':target h3')).toBe('Add the queues etl and adhoc');
  });
});

describe('accessibility', () => {
  const everyOutcome = { ...smallEtl, queues: nestedQueues.queues, score: null };
  everyOutcome.checks = [...smallEtl.checks, neverRefreshed.checks[6], graderFault.checks[7]];
  test.each([
    { colorScheme: 'light', viewport: DESKTOP, ground: 'rgb(250, 249, 246)' },
    { colorScheme: 'dark', viewport: PHONE, ground: 'rgb(22, 24, 28)' },
  ])('axe finds nothing in $colorScheme at $viewport.width px', async ({ ground, ...options }) => {
    const page = await open(everyOutcome, { page: scripted, ...options });
    expect(await styleOf(page, 'html', 'backgroundColor')).toBe(ground);
    const { violations } = await new AxeBuilder({ page }).analyze();
    expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
  });
});

describe.each([
  ['ordinary mistakes', smallEtl],
  ['long unbroken strings', withTextEverywhere('W'.repeat(100_000))],
  ['deep queues and right-to-left names', nestedQueues],
  ['hours beside seconds', hoursBesideSeconds],
  ['thousands of containers', crowded(30, 2)],
])('%s', (_name, view) => {
  test('nothing scrolls sideways, and no two labels of a chart touch', async () => {
    const page = await open(view);
    // 705 px is the narrowest at which tables keep their columns.
    for (const width of [PHONE.width, 705, DESKTOP.width]) {
      await page.setViewportSize({ width, height: 800 });
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
      const touching = await page.evaluate(() => {
        const labels = [...document.querySelectorAll('.node-chart text:not(.block-label)')];
        const boxes = labels.map((label) => label.getBoundingClientRect()).filter((box) => box.width > 0);
        const meet = (a, b) => a !== b && a.left < b.right && b.left < a.right && Math.abs(a.top - b.top) < 11;
        return boxes.filter((a) => boxes.some((b) => meet(a, b))).length;
      });
      expect(touching).toBe(0);
    }
  });
});

describe('safety', () => {
  test('markup stays text, and the page asks for nothing but itself', async () => {
    const events = [];
    const page = await browser.newPage();
    page.on('request', (request) => events.push(request.url()));
    page.on('console', (message) => events.push(message.text()));
    await open(withTextEverywhere(MARKUP), { page });
    expect(events).toEqual([page.url()]);
    expect(await page.locator('script, img, x-planted').count()).toBe(0);
    expect(await page.title()).toBe(`${MARKUP}: report for ${MARKUP}`);
    for (const selector of [
      'h1',
      '.failed h3',
      '.failed mark',
      '.notices .prose',
      '.queues',
      'figcaption',
      '.applications',
    ]) {
      expect(await textOf(page, selector)).toContain(MARKUP);
    }
    expect(await page.getByRole('img').getAttribute('aria-label')).toContain(MARKUP);
  });

  test('the security policy would stop a script or a style that got in', async () => {
    const planted = '<script>document.title = "ran"</script><style>h1 { display: none }</style>';
    const page = await open(smallEtl, { page: scripted, edit: (html) => html.replace('<main>', `<main>${planted}`) });
    expect(await page.title()).toContain('sample-student');
    expect(await styleOf(page, 'h1', 'display')).toBe('block');
  });

  test('the styles survive a change of line endings', async () => {
    const page = await open(smallEtl, { edit: (html) => html.replaceAll('\n', '\r\n') });
    expect(await styleOf(page, '.check-line', 'display')).toBe('grid');
  });
});

test('on paper the page is light, and each finding is kept in one piece', async () => {
  const page = await open(smallEtl, { colorScheme: 'dark', media: 'print' });
  expect(await styleOf(page, 'html', 'backgroundColor')).toBe('rgb(255, 255, 255)');
  expect(await styleOf(page, 'h1', 'color')).toBe('rgb(33, 37, 43)');
  expect(await styleOf(page, '.check.failed', 'breakInside')).toBe('avoid');
});

test.each([
  ['50,000 containers on 40 nodes', crowded(500, 40)],
  ['a megabyte in every field', withTextEverywhere('x'.repeat(1_000_000))],
])('the file stays small with %s', (_name, view) => {
  const html = renderStudentReport(view);
  expect(html.length).toBeLessThan(300_000);
  expect(html).not.toMatch(/NaN|Infinity|undefined/);
});
