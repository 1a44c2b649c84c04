import { mkdir, readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import path from 'node:path';
import { AxeBuilder } from '@axe-core/playwright';
import { expect } from '@jest/globals';
import type { Page } from 'playwright-core';
import { DESKTOP, PHONE } from './launch.js';

const AXE = await readFile(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');

async function seriousFindings(page: Page) {
  // Left alone, the builder would load the whole of axe again, twice, for every look.
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(AXE);
  const { violations } = await new AxeBuilder({ page, axeSource: ';' })
    .setLegacyMode() // The usual mode opens a second page, for frames, of which the console has none.
    .options({ resultTypes: ['violations'] })
    .analyze();
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html}\n${failureSummary}`));
}

/**
 * Checks the view as it stands, light at desktop width and dark at phone width: axe finds nothing serious, and
 * the page does not scroll sideways. With SCREENSHOTS set to a folder, it does so in all four pairings and saves each.
 */
export async function inspect(page: Page, name: string) {
  const folder = process.env.SCREENSHOTS;
  const before = page.viewportSize()!;
  const looks = [
    ['desktop', 'light'],
    ...(folder ? [['desktop', 'dark'] as const, ['phone', 'light'] as const] : []),
    ['phone', 'dark'],
  ] as const;
  const findings = [];
  for (const [width, colorScheme] of looks) {
    await page.setViewportSize(width === 'phone' ? PHONE : DESKTOP);
    await page.emulateMedia({ colorScheme });
    await page.locator(`html[data-mantine-color-scheme=${colorScheme}]`).waitFor({ state: 'attached' });
    await page.locator('[aria-busy=true]').first().waitFor({ state: 'detached' });
    const overflow = await page.evaluate(async () => {
      await document.fonts.ready;
      await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
      const fading = document.getAnimations().filter((animation) => animation instanceof CSSTransition);
      await Promise.allSettled(fading.map(({ finished }) => finished));
      const { scrollWidth, clientWidth } = document.getElementById('content') ?? document.documentElement;
      return scrollWidth - clientWidth;
    });
    const look = `${name}-${width}-${colorScheme}`;
    if (folder) {
      await mkdir(folder, { recursive: true });
      await page.screenshot({ path: path.join(folder, `${look}.png`), caret: 'initial' });
    }
    if (overflow > 1) findings.push(`${look}: scrolls sideways by ${overflow} px`);
    findings.push(...(await seriousFindings(page)).map((finding) => `${look}: ${finding}`));
  }
  await page.setViewportSize(before);
  await page.emulateMedia({ colorScheme: 'light' });
  expect(findings).toEqual([]);
}
