import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import type { Browser } from 'playwright-core';

const PROGRAM_NAMES = ['chromium', 'chromium-browser', 'google-chrome'];

/** Starts the Chromium that `CHROMIUM` names, or else the one on `PATH`. */
export async function launchChromium(): Promise<Browser> {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const candidates = PROGRAM_NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  const executablePath = process.env.CHROMIUM || candidates.find((path) => existsSync(path));
  if (executablePath === undefined) {
    throw new Error('Chromium was not found on PATH. Install it, or set CHROMIUM to the path of its program.');
  }
  // Imported here because it takes half a second.
  const { chromium } = await import('playwright-core');
  return chromium.launch({ executablePath });
}
