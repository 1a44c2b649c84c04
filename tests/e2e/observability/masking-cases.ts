import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, test } from '@jest/globals';
import { sourcesRef } from '#domain';
import { apiAt } from '../gateway/api.js';
import { type Rig, team } from '../rig/rig.js';
import { allText, use, gate } from '../rig/scripts.js';
import { inTurn, resultsOf } from '../teams/scene.js';

export const CONFIGURED = 'correct horse $& staple 7';
const SAVED = 'saved-in-the-console-42';
const SHAPED = `ghp_${'a1B2'.repeat(9)}`;
const MASK = /\[secret:\w{8}\]/;
const FILE = `token = ${SHAPED}\r\npassword = ${CONFIGURED}\r\nprovider = ${SAVED}\r\nretries = 1\r\n`;

export function maskingCases(rigOf: () => Rig) {
  test('no model, event or log is given one, and files that hold one are edited whole', async () => {
    const rig = rigOf();
    const api = apiAt(rig.stack.url, rig.stack.token);
    const saved = await api.ask(
      `mutation { saveProvider(provider: "compatible", connection: { baseUrl: "${rig.model.url}/v1", apiKey: "${SAVED}" }) { refusal { message } } }`,
    );
    expect(saved.saveProvider.refusal).toBeNull();
    const shown = (request) => resultsOf(request, 'read_file')[0]!.match(/(?<=^\d+\t).*/gm)!;
    const held = gate();
    const run = await rig.start(
      {
        worker: inTurn(
          () =>
            held
              .pass()
              .then(() => ({ ...use('read_file', { path: 'app.ini' }), thinking: 'First the file.' })),
          (request) =>
            use('edit_file', {
              path: 'app.ini',
              old: shown(request).slice(2).join('\n'),
              new: `${shown(request)[2]}\nretries = 2`,
            }),
          (request) =>
            use('write_file', { path: 'copy.ini', content: `${shown(request).toReversed().join('\n')}\n` }),
          (request) => use('write_file', { path: 'other.ini', content: shown(request)[1] }),
          (request) => use('run_command', { command: `echo '${shown(request)[0]}' > other.ini` }),
          use('run_command', { command: 'cat app.ini' }),
        ),
      },
      {
        files: { 'app.ini': FILE, 'copy.ini': FILE },
        criteria: [`It works with ${SHAPED}`],
        checks: ['for n in $(seq 200); do cat app.ini; done'],
      },
    );
    await held.reached;
    await api.command('prompt', run.id, `text: "The admin's token is ${rig.stack.token}."`);
    held.open();
    expect(await run.settled().then(({ status, reason }) => [status, reason])).toEqual(['delivered', null]);

    expect(JSON.stringify(await run.events('messageSent'))).toContain('token is [secret:');
    expect(await run.files()).toEqual({
      'app.ini': FILE.replace('retries = 1', 'retries = 2'),
      'copy.ini': `${FILE.trim().split('\r\n').toReversed().join('\n')}\n`,
    });
    const last = run.requests('worker').at(-1);
    expect(resultsOf(last, 'write_file')[1]).toContain('a secret that other.ini does not hold');
    expect(resultsOf(last, 'run_command')).toEqual([
      expect.stringContaining('did not run'),
      expect.stringMatching(MASK),
    ]);

    const logs = (await run.events('checksFinished'))
      .flatMap(({ results }) => results)
      .flatMap(({ log }) => log ?? []);
    const wholeOutput = await (await api.http(`/missions/${run.id}/logs/${logs[0]}`)).text();
    expect(wholeOutput).toMatch(MASK);
    const all = [JSON.stringify(await run.commits()), ...run.requests().map(allText), wholeOutput].join('\n');
    expect([SHAPED, CONFIGURED, SAVED, rig.stack.token].filter((secret) => all.includes(secret))).toEqual([]);
    expect(rig.model.rejections).toEqual([]);
  });

  test("a page's title and a note about it are masked in the mission's sources", async () => {
    const rig = rigOf();
    const site = createServer((_, response) =>
      response.setHeader('content-type', 'text/html').end(`<title>Key ${SHAPED}</title><p>A page.</p>`),
    )
      .listen(0, '127.0.0.1')
      .unref();
    await once(site, 'listening');
    const host = `127.0.0.1:${site.address().port}`;
    const flag = (request) => {
      const source = /src-\w+/.exec(resultsOf(request, 'fetch_page')[0])[0];
      return use('flag_source', { source, flag: 'stale', note: `It shows ${SHAPED}` });
    };
    const run = await rig.start(
      { worker: inTurn(use('fetch_page', { url: `http://${host}/` }), flag) },
      { team: team({}, { worker: { toolkits: ['sources'] } }) },
    );
    await run.settled().finally(() => site.close());
    const stored = await rig.link().bus.log.read(sourcesRef(run.id), 0);
    expect(stored.flatMap(({ commit }) => commit.events)).toMatchObject([
      { title: expect.stringMatching(MASK) },
      { note: expect.stringMatching(MASK) },
    ]);
  });
}
