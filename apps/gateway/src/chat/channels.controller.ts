import { Controller, Param, Post, Req, Res } from '@nestjs/common';
import type { Request, Response } from 'express';
import { Open } from '../access/needs.js';
import { hide } from '../access/reach.js';
import { ChatBridges } from './chat-bridges.js';

@Controller('channels')
export class ChannelsController {
  constructor(private readonly bridges: ChatBridges) {}

  /** Each service signs its requests in its own way, which its channel checks. */
  @Open()
  @Post(':name')
  async receive(
    @Param('name') name: string,
    @Req() request: Request,
    @Res() response: Response,
  ): Promise<void> {
    const bridge = this.bridges.all.find(({ channel }) => channel.name === name);
    if (!bridge?.channel.webhook) hide('webhook for the channel', name);
    await bridge.channel.webhook(request, response, bridge.receive);
  }
}
