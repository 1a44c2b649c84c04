// How long the console takes to open a mission, and how evenly it scrolls. A short mission is the floor.
import type { Page } from 'playwright-core';
import { DESKTOP, launchBrowser } from '../browser/launch.ts';
import { startRig } from '../e2e/rig/rig.ts';
import { planning, task, use } from '../e2e/rig/scripts.ts';

const RUNS = 5;
const SIZES = [
  { tasks: 1, steps: 1 },
  { tasks: 64, steps: 40 },
];

const at = (values: number[], share: number) =>
  Math.round(values.toSorted((a, b) => a - b)[Math.floor(values.length * share)]);

/** Scrolls up by 120 px in each frame, which loads the earlier pages on the way. Gives each frame's length. */
function scrollToTheStart(region: HTMLElement) {
  return new Promise<number[]>((resolve) => {
    const frames: number[] = [];
    let last = performance.now();
    requestAnimationFrame(function step(now) {
      frames.push(now - last);
      last = now;
      const before = region.scrollTop;
      region.scrollTop -= 120;
      const more = region.firstElementChild!.firstElementChild!.textContent === 'Show earlier';
      if (region.scrollTop === before && !more) resolve(frames);
      else requestAnimationFrame(step);
    });
  });
}

/** From the start of the navigation until the conversation's last message shows. */
async function shownAfter(page: Page) {
  const shown = await page.waitForFunction(
    () => document.body.textContent.includes('Result, verified') && performance.now(),
  );
  return shown.jsonValue() as Promise<number>;
}

export default async function consoleSpeed() {
  const rig = await startRig();
  const browser = await launchBrowser();
  try {
    console.log(`\nThe console in Chromium with no GPU; median of ${RUNS} openings`);
    for (const { tasks, steps } of SIZES) {
      const { id } = await rig.start(
        {
          leader: planning(...Array.from({ length: tasks }, (_, index) => task(`t${index}`))),
          worker: ({ step }) =>
            step < steps
              ? {
                  text: step % 4 ? '' : `On to **step ${step}**.`,
                  ...use('read_file', { path: 'a.txt', offset: step + 1 }),
                }
              : undefined,
        },
        { files: { 'a.txt': 'A line\n'.repeat(steps) }, budgetUsd: 1000, budgetTokens: 1e9 },
      );
      const { status, reason } = await rig.client.missions.wait(id);
      if (status !== 'delivered') throw new Error(`The mission is ${status}: ${reason}`);
      const events = (await Array.fromAsync(rig.client.missions.events(id))).length;
      const [first, again]: number[][] = [[], []];
      let frames: number[] = [];
      for (let run = 1; run <= RUNS; run += 1) {
        const page = await browser.newPage({ viewport: DESKTOP });
        await page.goto(`${rig.stack.url}/missions/${id}/run#token=${rig.stack.token}`);
        first.push(await shownAfter(page));
        await page.reload();
        again.push(await shownAfter(page));
        if (run === RUNS) frames = await page.locator('[aria-label=Conversation]').evaluate(scrollToTheStart);
        await page.close();
      }
      console.log(
        `  ${events} events: opens in ${at(again, 0.5)} ms, or ${at(first, 0.5)} ms with an empty cache; ${frames.length} frames to scroll, median ${at(frames, 0.5)} ms, 95th percentile ${at(frames, 0.95)} ms`,
      );
    }
  } finally {
    await browser.close();
    await rig.stop();
  }
}
