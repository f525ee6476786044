import { pathToFileURL } from 'node:url';
import { launchChromium } from './chromium.ts';

export interface Printer {
  /** Prints a page that is on disk. One at a time. */
  print(htmlPath: string): Promise<Uint8Array>;
  close(): Promise<void>;
}

export async function openPrinter(): Promise<Printer> {
  const browser = await launchChromium();
  const page = await browser.newPage({ javaScriptEnabled: false, offline: true });
  return {
    async print(htmlPath: string): Promise<Uint8Array> {
      await page.goto(pathToFileURL(htmlPath).href);
      return page.pdf({ format: 'A4', printBackground: true, tagged: true });
    },
    close: () => browser.close(),
  };
}
