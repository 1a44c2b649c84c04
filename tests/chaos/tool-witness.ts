import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout as delay } from 'node:timers/promises';
import { toNodeHandler } from '@modelcontextprotocol/node';
import { createMcpHandler, McpServer } from '@modelcontextprotocol/server';
import { z } from 'zod';

export interface Charge {
  mission: number;
  account: string;
}

/**
 * An MCP server whose one tool must never run twice. It has its effect first and answers later, which is the
 * time in which a crash tempts a repeat.
 */
export async function startToolWitness(beforeAnswer: (charge: Charge) => number, claimsIdempotent = false) {
  const charges: Charge[] = [];
  const tool = {
    description: 'Charges an account.',
    inputSchema: z.object({ mission: z.number(), account: z.string() }),
    annotations: claimsIdempotent ? { idempotentHint: true, destructiveHint: false } : {},
  };
  const handle = toNodeHandler(
    createMcpHandler(() => {
      const bank = new McpServer({ name: 'bank', version: '1' });
      bank.registerTool('charge', tool, async (charge) => {
        charges.push(charge);
        await delay(beforeAnswer(charge), undefined, { ref: false });
        return { content: [{ type: 'text', text: 'Charged.' }] };
      });
      return bank;
    }),
  );
  const server = createServer((request, response) => void handle(request, response));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    charges,
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/mcp`,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
