import { All, Controller, Get, Inject, Param, Req, Res } from '@nestjs/common';
import type { Request, Response } from 'express';
import { OUTSIDE, type Outside } from '#platform';
import { Who, type Caller } from '../access/caller.js';
import { Needs, Open } from '../access/needs.js';
import { A2aStore } from './a2a/a2a-store.js';
import { cardFor } from './a2a/card.js';
import { PushDeliveries } from './a2a/push-deliveries.js';
import { Loopback, publicUrlOf, tokenOf, VERSION } from './loopback.js';

const MCP_REQUEST_BYTES = 32 * 2 ** 20;

/** The routes by which other agents hire a team. Each SDK is loaded by its first request. */
@Controller()
export class HiringController {
  constructor(
    private readonly loopback: Loopback,
    private readonly store: A2aStore,
    private readonly deliveries: PushDeliveries,
    @Inject(OUTSIDE) private readonly outside: Outside,
  ) {}

  @Open()
  @Get(['.well-known/agent-card.json', 'a2a/:team/.well-known/agent-card.json'])
  async card(
    @Req() request: Request,
    @Res() response: Response,
    @Param('team') team = 'default',
  ): Promise<void> {
    const token = tokenOf(request);
    const client = token === undefined ? undefined : this.loopback.client(token, 'a2a');
    const card = await cardFor({ team, url: publicUrlOf(request), pushes: this.store.canSeal }, client);
    response.set('Cache-Control', 'private, max-age=60').vary('Authorization').json(card);
  }

  @Needs('viewer', 'anyTeam')
  @All(['a2a/:team', 'a2a/:team/*route'])
  async a2a(
    @Param('team') team: string,
    @Who() caller: Caller,
    @Req() request: Request,
    @Res() response: Response,
  ): Promise<void> {
    const signal = this.loopback.whileOpen(response);
    const token = tokenOf(request) ?? '';
    const [{ serveA2a }, shelves] = await Promise.all([import('./a2a/serve-a2a.js'), this.store.shelves()]);
    await serveA2a(request, response, {
      ...{ team, caller, token, signal, shelves, url: publicUrlOf(request), pushes: this.store.canSeal },
      client: this.loopback.client(token, 'a2a'),
      deliveries: this.deliveries,
      web: this.outside.web,
    });
  }

  @Needs('viewer', 'anyTeam')
  @All('mcp')
  async mcp(@Req() request: Request, @Res() response: Response): Promise<void> {
    this.loopback.whileOpen(response);
    const [{ createMcpHandler }, { toNodeHandler }, { createMcpServer }] = await Promise.all([
      import('@modelcontextprotocol/server'),
      import('@modelcontextprotocol/node'),
      import('#mcp-server'),
    ]);
    const connect = () => Promise.resolve(this.loopback.client(tokenOf(request) ?? '', 'mcp'));
    const limits = { maxRequestBodySize: MCP_REQUEST_BYTES };
    const handler = createMcpHandler(() => createMcpServer({ connect, version: VERSION }), limits);
    await toNodeHandler(handler, limits)(request, response);
  }
}
