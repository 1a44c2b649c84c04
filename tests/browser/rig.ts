import { mkdir, readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import path from 'node:path';
import { AxeBuilder } from '@axe-core/playwright';
import { afterAll, afterEach, beforeAll, expect } from '@jest/globals';
import type { Browser, Locator, Page } from 'playwright-core';
import { startRig, type Rig } from '../e2e/rig/rig.js';
import { startMockWeb } from '../integration/research/mock-web.js';
import { DESKTOP, launchBrowser } from './launch.js';

const AXE = await readFile(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');

export const PHONE = { width: 390, height: 844 };

/** What the browser itself logs while a gateway is away. */
export const CONNECTION_LOST =
  /WebSocket connection to .* failed|net::ERR_(CONNECTION|EMPTY|SOCKET)|status of 503/;

export type Tab = Awaited<ReturnType<typeof openTab>>;

/** A page in a profile of its own, which notes every error, policy violation and request to another origin. */
export async function openTab(
  browser: Browser,
  { url, token }: { url: string; token: string },
  address: string,
  { signedIn = true, viewport = DESKTOP } = {},
) {
  const context = await browser.newContext({
    baseURL: url,
    viewport,
    reducedMotion: 'reduce',
    locale: 'en-US',
  });
  context.setDefaultTimeout(30_000);
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  const faults: string[] = [];
  const allowed: RegExp[] = [];
  // Chromium logs each violation of the content security policy as an error.
  context.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  context.on('weberror', (thrown) => faults.push(String(thrown.error().stack)));
  context.on('request', (request) => {
    if (new URL(request.url()).origin !== url) faults.push(`A request left the gateway: ${request.url()}`);
  });
  const page = await context.newPage();
  await page.goto(signedIn ? `${address}#token=${encodeURIComponent(token)}` : address);

  return {
    page,
    /** Errors that this test causes on purpose. */
    allow: (pattern: RegExp) => void allowed.push(pattern),
    inspect: (name: string) => inspect(page, name),
    async close() {
      const folder = process.env.SCREENSHOTS;
      if (folder)
        await page.screenshot({
          path: path.join(
            folder,
            `last-${expect.getState().currentTestName?.replace(/\W+/g, '-').slice(0, 40)}.png`,
          ),
        });
      await context.close();
      expect(faults.filter((fault) => !allowed.some((pattern) => pattern.test(fault)))).toEqual([]);
    },
  };
}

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
async function inspect(page: Page, name: string) {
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

/** One real stack and one Chromium for a spec file. Each test's tabs are closed after it, and fail it if they met errors. */
export function useConsole(env: Record<string, string>) {
  let rig: Rig;
  let web: Awaited<ReturnType<typeof startMockWeb>>;
  let browser: Browser;
  const tabs: Tab[] = [];
  beforeAll(async () => {
    web = await startMockWeb({});
    await Promise.all([
      startRig({ env: { ...web.env, ...env } }).then((started) => (rig = started)),
      launchBrowser().then((launched) => (browser = launched)),
    ]);
  });
  afterEach(() => Promise.all(tabs.splice(0).map((tab) => tab.close())));
  afterAll(() => Promise.all([browser?.close(), rig?.stop(), web?.close()]));

  return {
    get rig() {
      return rig;
    },
    /** The only site that agents may fetch from. A case adds its own pages. */
    get site() {
      return web.site;
    },
    async open(address: string, more?: Parameters<typeof openTab>[3]) {
      const tab = await openTab(browser, rig.stack, address, more);
      tabs.push(tab);
      return tab;
    },
    /** Ends the gateway's process. The supervisor starts another. */
    async killGateway() {
      for (const pid of await rig.pids('gateway')) process.kill(pid, 'SIGKILL');
    },
  };
}

export type App = ReturnType<typeof useConsole>;

export const button = (within: Page | Locator, name: string) =>
  within.getByRole('button', { name, exact: true });
export const link = (within: Page | Locator, name: string) => within.getByRole('link', { name, exact: true });
export const field = (within: Page | Locator, name: string) => within.getByLabel(name, { exact: true });

/** The row of a list that holds this text. */
export const row = (within: Page | Locator, list: string, hasText: string) =>
  within.getByRole('list', { name: list, exact: true }).getByRole('listitem').filter({ hasText });

export const fileOf = (
  name: string,
  content: string | Uint8Array,
  mimeType = 'application/octet-stream',
) => ({ name, mimeType, buffer: Buffer.from(content) });

export async function downloaded(trigger: Locator) {
  const [file] = await Promise.all([trigger.page().waitForEvent('download'), trigger.click()]);
  return { name: file.suggestedFilename(), content: await readFile(await file.path()) };
}
