import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, test } from '@jest/globals';
import { call } from '#scripted-model';
import { team } from '../e2e/rig/rig.js';
import { calls, finish, plan, task } from '../e2e/rig/scripts.js';
import { link, type App } from './rig.js';

const SVG =
  '<svg xmlns="http://www.w3.org/2000/svg" onload="window.ran=1"><script>window.ran=1</script></svg>';
const TAG = '<img src=x onerror="window.ran=1">';

export function safetyCases(app: App) {
  test('text from users and models stays text, in every view', async () => {
    const image = `${app.rig.model.url}/pixel.png`;
    const text = `<script>window.ran=1</script> ${TAG}\n\n[click me](javascript:window.ran=1) ![remote](${image}) ${SVG}`;
    const run = await app.rig.start(
      {
        leader: ({ step }) =>
          step === 0 ? { text, ...plan(task('a', { title: TAG, brief: text })) } : finish(text),
        worker: () =>
          calls(
            call('write_file', { path: 'page.svg', content: SVG }),
            call('submit_work', { summary: text }),
          ),
      },
      { criteria: [TAG], team: team({ name: TAG }, { lead: { name: TAG } }) },
    );
    await run.until(({ ended }) => ended);
    await run.send({ type: 'prompt', to: 'leader', text });
    await run.until(({ ended }) => ended);
    const { page } = await app.open(`/missions/${run.id}/run`);
    for (const view of ['Run', 'Agents', 'Result']) {
      await link(page.getByRole('navigation', { name: 'Views' }), view).click();
      await page.getByText('click me', { exact: true }).first().click();
      await page.getByText('<script>window.ran=1</script>').first().waitFor();
      expect(await page.locator('main :is(script, img, svg[onload], a[href^=javascript])').count()).toBe(0);
    }
    expect(await page.evaluate(() => 'ran' in window)).toBe(false);
    const { url, token } = app.rig.stack;
    const file = await fetch(`${url}/missions/${run.id}/files/page.svg`, {
      headers: { authorization: `Bearer ${token}` },
    });
    expect([file.headers.get('content-type'), await file.text()]).toEqual(['application/octet-stream', SVG]);
  });

  test('an uploaded SVG is refused, whatever it is called', async () => {
    const { page } = await app.open('/new-team/profile');
    await page
      .locator('input[type=file]')
      .first()
      .setInputFiles({ name: 'cover.png', mimeType: 'image/png', buffer: Buffer.from(SVG) });
    await page.getByText('cover.png is not a PNG').waitFor();
  });

  test('the policy stops an inline script, and another origin gets nothing even with the token', async () => {
    const { page, allow } = await app.open('/nowhere');
    allow(/Content Security Policy|CORS|net::ERR_FAILED|WebSocket connection|A request left the gateway/);
    await page.getByText('There is nothing at this address').waitFor();
    await page.evaluate(() =>
      document.body.append(Object.assign(document.createElement('script'), { text: 'window.ran=1' })),
    );
    expect(await page.evaluate(() => 'ran' in window)).toBe(false);

    const other = createServer((_request, response) => response.end('Another site')).listen(0, '127.0.0.1');
    await once(other, 'listening');
    await page.goto(`http://127.0.0.1:${other.address().port}/`);
    const { url, token } = app.rig.stack;
    const outcomes = await page.evaluate(
      ([gateway, authorization]) =>
        Promise.all([
          fetch(`${gateway}/graphql`, {
            method: 'POST',
            headers: { authorization, 'content-type': 'application/json' },
            body: '{"query":"{__typename}"}',
          }).then(
            () => 'served',
            () => 'refused',
          ),
          new Promise((resolve) => {
            const socket = new WebSocket(`${gateway.replace('http', 'ws')}/graphql`, 'graphql-transport-ws');
            socket.onopen = () =>
              socket.send(JSON.stringify({ type: 'connection_init', payload: { authorization } }));
            socket.onmessage = () => resolve('served');
            socket.onclose = () => resolve('refused');
          }),
        ]),
      [url, `Bearer ${token}`],
    );
    other.close();
    expect(outcomes).toEqual(['refused', 'refused']);
  });
}
