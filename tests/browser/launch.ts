import { chromium } from 'playwright-core';
import { BROWSER, cureFor, findProgram } from '#programs';

export const DESKTOP = { width: 1360, height: 860 };
export const PHONE = { width: 390, height: 844 };

export async function launchBrowser() {
  const found = await findProgram(BROWSER, process.env);
  if (!found.ok) throw new Error(`The browser tests need Chromium: ${found.problem}. ${cureFor(BROWSER)}`);
  return chromium.launch({ executablePath: found.file, args: ['--disable-gpu', '--disable-quic'] });
}
