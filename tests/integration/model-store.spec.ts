import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { expect, it } from '@jest/globals';
import { connectModelStore } from '#credentials';
import { busSettings, readSettings } from '#platform';
import { startServers } from '#testing';

const SECRET = 's'.repeat(32);
const open = (NATS_URL: string) =>
  connectModelStore(busSettings(readSettings({ NATS_URL })), SECRET, console);

it('opens though each first request goes unanswered, as while a cluster elects a leader', async () => {
  const servers = await startServers(['nats']);
  const url = new URL(servers.env.NATS_URL);
  const port = Number(url.port);
  const unanswered = new Set(['CONSUMER.CREATE', 'STREAM.MSG.GET']);
  const relay = createServer((client) => {
    const server = connect(port, url.hostname);
    server.pipe(client);
    client.on('close', () => server.destroy());
    client.on('data', (data) => {
      if (![...unanswered].some((request) => data.includes(request) && unanswered.delete(request)))
        server.write(data);
    });
  });
  try {
    const direct = await open(servers.env.NATS_URL);
    await direct.change((saved) => ({ ...saved, defaultModel: 'ollama/small' }));
    await direct.close();

    await once(relay.listen(0, url.hostname), 'listening');
    url.port = String(relay.address().port);
    const store = await open(url.href);
    await store.close();
    expect([store.current().defaultModel, unanswered.size]).toEqual(['ollama/small', 0]);
  } finally {
    relay.close();
    await servers.stop();
  }
});
