import { type Publisher, PublishingError } from '#core';
import { type ToolContext, ToolError } from '../tool.js';

export type DocumentToolContext = ToolContext & { publisher: Publisher };

export type PageViewContext = DocumentToolContext & {
  acceptsImages: boolean;
  /** Adds an image to the tool's result. */
  showImage(png: Uint8Array): Promise<void>;
};

/** Makes the publisher's refusal the tool's. */
export async function refusing<Result>(work: Promise<Result>, advice = ''): Promise<Result> {
  try {
    return await work;
  } catch (error) {
    throw error instanceof PublishingError ? new ToolError(`${error.message} ${advice}`.trimEnd()) : error;
  }
}
