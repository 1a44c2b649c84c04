import { once } from 'node:events';
import type { Command } from 'commander';
import { MusterlogError, type MusterlogClient } from '#client';
import { installedVersion } from '../checkout.js';
import { clientFor, findAddress } from '../connect.js';

/** At each call, since the stack may have started or moved since the last. */
async function connect(): Promise<MusterlogClient> {
  const address = await findAddress();
  if (!address)
    throw new MusterlogError(
      'UNREACHABLE',
      'Musterlog is not running. Ask your user to run `musterlog up --detach`.',
    );
  return clientFor(address, { channel: 'mcp', retrySeconds: 30 });
}

async function serve(): Promise<void> {
  const [{ serveStdio }, { createMcpServer }] = await Promise.all([
    import('@modelcontextprotocol/server/stdio'),
    import('#mcp-server'),
  ]);
  const version = installedVersion();
  const server = serveStdio(() => createMcpServer({ connect, version, local: true }));
  await once(process.stdin, 'end');
  await server.close();
}

export function addMcpCommand(program: Command): void {
  program
    .command('mcp')
    .description('serve MCP on stdin and stdout, so that another agent can run missions')
    .action(serve);
}
