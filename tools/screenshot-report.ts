// Takes the README's picture of a report: npx tsx tools/screenshot-report.ts REPORT.html OUT.png [SELECTOR]
// The picture runs from the top of the page to the end of SELECTOR's first match: by default, the first failure.
import { existsSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { launchChromium } from '../reports/chromium.ts';

const WIDTH_PX = 900;
const MARGIN_PX = 14;

async function screenshot([report, picture, selector = '.check.failed']: string[]): Promise<void> {
  if (report === undefined || picture === undefined) {
    throw new Error('usage: screenshot-report.ts REPORT.html OUT.png [SELECTOR]');
  }
  if (!existsSync(report)) throw new Error(`${report} does not exist`);
  const browser = await launchChromium();
  try {
    const page = await browser.newPage({ viewport: { width: WIDTH_PX, height: 600 }, deviceScaleFactor: 2 });
    await page.goto(pathToFileURL(report).href);
    const [last] = await page.locator(selector).all();
    const box = await last?.boundingBox();
    if (!box) throw new Error(`Nothing in ${report} matches ${selector}. Give another selector, such as body.`);
    const clip = { x: 0, y: 0, width: WIDTH_PX, height: box.y + box.height + MARGIN_PX };
    await page.screenshot({ path: picture, fullPage: true, clip });
  } finally {
    await browser.close();
  }
}

await screenshot(process.argv.slice(2)).catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 2;
});
