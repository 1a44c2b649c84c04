import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { networkInterfaces } from 'node:os';
import { text } from 'node:stream/consumers';
import { describe, expect, it } from '@jest/globals';
import { run, service, sh } from '../workspace/fixtures.js';

/** Every destination here is a server that the test itself runs on this machine. */
async function withServer(address, test) {
  const seen: string[] = [];
  const server = createServer(async (request, response) => {
    seen.push(request.url!);
    response.end(`answer ${await text(request)}`);
  });
  await once(server.listen(0, address), 'listening');
  const { port } = server.address() as AddressInfo;
  await test({ port, host: `${address}:${port}`, seen }).finally(() => server.close());
}

/** Plainly through the proxy, through a tunnel, and past the proxy. */
const attempts = (host) =>
  ['--noproxy ""', '--noproxy "" --proxytunnel', '--noproxy "*"']
    .map((flags) => `curl -fsm 20 ${flags} -d sent http://${host}/; echo`)
    .join('; ');

const outward = Object.values(networkInterfaces())
  .flat()
  .find((at) => at?.family === 'IPv4' && !at.internal && !at.address.startsWith('169.254.'))?.address;
const { open } = service();

it('never reaches loopback: not when allowed, and not during setup', () =>
  withServer('127.0.0.1', async ({ port, host, seen }) => {
    const command = [host, `localhost:${port}`, `[::ffff:127.0.0.1]:${port}`].map(attempts).join('; ');
    await run(open(), command);
    const workspace = open('empty', { setup: command, allowedHosts: ['localhost', '127.0.0.1'] });
    expect((await run(workspace, command)).output).toContain(`refused localhost:${port}: loopback`);
    expect(seen).toEqual([]);
  }));

it("lets a command use a server on the sandbox's own loopback", async () => {
  const script = `const server = http.createServer((_, to) => to.end('own')).listen(0, '127.0.0.1', async () => {
    console.log(await (await fetch('http://localhost:' + server.address().port)).text()); process.exit(); })`;
  for (const allowedHosts of [[], ['unused.invalid']]) {
    expect(await sh(open('empty', { allowedHosts }), `node -e "${script}"`)).toBe('own');
  }
});

(outward ? describe : describe.skip)("with a server on this machine's network address", () => {
  it('holds each of several missions to its own hosts', () =>
    withServer(outward, (first) =>
      withServer(outward, async (second) => {
        const command = `${attempts(first.host)}; ${attempts(second.host)}`;
        const [a, b, none] = await Promise.all(
          [[first.host], [second.host], []].map((allowedHosts) =>
            run(open('empty', { allowedHosts }), command),
          ),
        );
        expect(a!.output).toMatch(
          RegExp(`^(answer sent\n){2}\n+\\[The sandbox refused ${second.host}: .*allow-host`),
        );
        expect(b!.output).toMatch(/^\n{3}(answer sent\n){2}/);
        expect(none!.output.trim()).toBe('');
        expect([first.seen.length, second.seen.length]).toEqual([2, 2]);
      }),
    ));

  it('lets setup reach it only when the user allowed it', () =>
    withServer(outward, async ({ host, seen }) => {
      const setup = `curl -fsm 20 http://${host}/ > got`;
      await expect(run(open('empty', { setup }), 'true')).rejects.toThrow('a private address');
      expect(seen).toEqual([]);
      expect(await sh(open('empty', { setup, allowedHosts: [outward!] }), 'cat got')).toBe('answer');
    }));

  it("refuses Musterlog's own server on an allowed host", () =>
    withServer(outward, async ({ host, seen }) => {
      const stack = service(undefined, { MONGODB_URI: `mongodb://user:password@${host}/db?x=1` });
      const { output } = await run(stack.open('empty', { allowedHosts: [outward!] }), attempts(host));
      expect([output, seen]).toEqual([expect.stringContaining("Musterlog's own"), []]);
    }));
});
