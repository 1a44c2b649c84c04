import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { afterAll, afterEach, beforeAll, expect } from '@jest/globals';
import type { Browser, Locator, Page } from 'playwright-core';
import { startRig, type Rig } from '../e2e/rig/rig.js';
import { startMockWeb } from '../integration/research/mock-web.js';
import { inspect } from './inspect.js';
import { DESKTOP, launchBrowser } from './launch.js';
import { Telegram } from '../chat-services/telegram.js';

/** What the browser itself logs while a gateway is away. */
export const CONNECTION_LOST =
  /WebSocket connection to .* failed|net::ERR_(CONNECTION|EMPTY|SOCKET)|status of 503/;

/**
 * One page for all the tests, since a fresh profile has to fetch and compile the console again. It notes every error,
 * policy violation and request to another origin.
 */
async function openTab(browser: Browser, { url, token }: { url: string; token: string }) {
  const context = await browser.newContext({
    baseURL: url,
    viewport: DESKTOP,
    reducedMotion: 'reduce',
    locale: 'en-US',
  });
  context.setDefaultTimeout(30_000);
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  const faults: string[] = [];
  const allowed: RegExp[] = [];
  // Chromium logs each violation of the content security policy as an error.
  context.on('console', (message) => {
    // It asks for this icon only between tests, when it is not on a page of the console.
    if (message.type() === 'error' && message.location().url !== `${url}/favicon.ico`)
      faults.push(message.text());
  });
  context.on('weberror', (thrown) => faults.push(String(thrown.error().stack)));
  context.on('request', (request) => {
    if (new URL(request.url()).origin !== url) faults.push(`A request left the gateway: ${request.url()}`);
  });
  const page = await context.newPage();

  return {
    async open(address: string, { signedIn = true, viewport = DESKTOP } = {}) {
      await page.setViewportSize(viewport);
      await page.goto(signedIn ? `${address}#token=${encodeURIComponent(token)}` : address);
      return {
        page,
        /** Errors that this test causes on purpose. */
        allow: (pattern: RegExp) => void allowed.push(pattern),
        inspect: (name: string) => inspect(page, name),
      };
    },
    /** Leaves nothing of a test behind, and fails it if it met errors. */
    async clear() {
      const folder = process.env.SCREENSHOTS;
      const name = expect.getState().currentTestName?.replace(/\W+/g, '-').slice(0, 40);
      if (folder) await page.screenshot({ path: path.join(folder, `last-${name}.png`) });
      const unexpected = faults.filter((fault) => !allowed.some((pattern) => pattern.test(fault)));
      await page.unrouteAll({ behavior: 'ignoreErrors' });
      await page.emulateMedia({ colorScheme: 'light' });
      await page.goto('/healthz');
      await page.evaluate(() => [localStorage, sessionStorage].forEach((storage) => storage.clear()));
      faults.length = allowed.length = 0;
      expect(unexpected).toEqual([]);
    },
  };
}

type Tab = Awaited<ReturnType<typeof openTab>>;

/** One real stack and one Chromium for a spec file.  */
export function useConsole(env: Record<string, string>) {
  let rig: Rig;
  let web: Awaited<ReturnType<typeof startMockWeb>>;
  let browser: Browser;
  const telegram = new Telegram('pull');
  let tab: Tab;
  beforeAll(async () => {
    web = await startMockWeb({});
    await telegram.start();
    await Promise.all([
      startRig({ env: { ...web.env, ...telegram.env, ...env } }).then((started) => (rig = started)),
      launchBrowser().then((launched) => (browser = launched)),
    ]);
    tab = await openTab(browser, rig.stack);
  });
  afterEach(() => tab.clear());
  afterAll(() => Promise.all([browser?.close(), rig?.stop(), web?.close(), telegram.close()]));

  return {
    get rig() {
      return rig;
    },
    /** The only site that agents may fetch from. A case adds its own pages. */
    get site() {
      return web.site;
    },
    telegram,
    open: (...where: Parameters<Tab['open']>) => tab.open(...where),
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

export const status = (page: Page, name: string) =>
  page.getByRole('status', { name: 'Mission status' }).getByText(name).waitFor();
export const card = (page: Page, name: string) =>
  page.getByRole('group', { name: 'Overview' }).getByRole('button', { name }).first();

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
