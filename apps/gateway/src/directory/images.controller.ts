import { Controller, Get, Inject, Param, Post, Req, Res } from '@nestjs/common';
import type { Request, Response } from 'express';
import { IMAGE_TOO_LARGE, loadImage, MAX_IMAGE_BYTES, storeImage, type Bus } from '#core';
import { BUS } from '#platform';
import { Needs } from '../access/needs.js';
import { teamImage } from '../access/touches.js';
import { ApiError } from '../api-error.js';
import { readBody } from '../http/read-body.js';

/** Teams' covers and avatars travel beside GraphQL. */
@Controller('images')
export class ImagesController {
  constructor(@Inject(BUS) private readonly bus: Bus) {}

  @Post()
  @Needs('admin', 'anyTeam')
  async upload(@Req() request: Request): Promise<{ id: string }> {
    return {
      id: await storeImage(this.bus.blobs, await readBody(request, MAX_IMAGE_BYTES, IMAGE_TOO_LARGE)),
    };
  }

  @Get(':id')
  @Needs('viewer', teamImage)
  async download(@Param('id') id: string, @Res() response: Response): Promise<void> {
    const image = await loadImage(this.bus.blobs, id);
    if (!image) throw new ApiError('NOT_FOUND', 'There is no such image.');
    response
      .type(image.type)
      .set({
        'X-Content-Type-Options': 'nosniff',
        'Content-Security-Policy': "default-src 'none'; sandbox",
        'Cache-Control': 'private, max-age=31536000, immutable',
      })
      .send(image.content);
  }
}
