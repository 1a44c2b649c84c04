// Which of a conversation's images are sent. Each is decided by those before it, so a request's start never changes.
import type { ModelRequest } from '#core';
import { LONGEST_IMAGE_SIDE, type ToolImage, type ToolResult } from '#domain';

/** In characters of base64. The first two are Anthropic's limits, and the last leaves room in Gemini's 20 MB. */
const MOST = { images: 100, each: 5 * 1024 * 1024, inAll: 18_000_000 };
const NO_ROOM = 'there are too many images. Ask for fewer at a time';

export interface Pictured {
  /** With a line for each image that is left out, so that the model does not judge what it has not seen. */
  output: string;
  /** In base64. */
  pngs: string[];
}

export const dataUrl = (png: string): string => `data:image/png;base64,${png}`;

/** Its declared size is what the budget reserved for, and one bad image would fail every later request. */
function isAsDeclared(png: string, { width, height }: ToolImage): boolean {
  const head = Buffer.from(png.slice(0, 32), 'base64');
  const isPng = head.length === 24 && head.toString('latin1', 1, 4) === 'PNG';
  return isPng && head.readUInt32BE(16) === width && head.readUInt32BE(20) === height;
}

/** Takes a conversation's results in their order. */
export class ImageAllowance {
  readonly sent: ToolImage[] = [];
  crowdedOut = 0;
  #characters = 0;

  constructor(private readonly available: ModelRequest['images']) {}

  take({ output, images = [] }: ToolResult): Pictured {
    const pngs: string[] = [];
    const notes = images.flatMap((image, index) => {
      const png = this.available?.get(image.hash) ?? '';
      const objection = this.#objectionTo(png, image);
      if (objection === NO_ROOM) this.crowdedOut += 1;
      if (objection) return `\n[Image ${index + 1} is not shown: ${objection}.]`;
      this.sent.push(image);
      this.#characters += png.length;
      pngs.push(png);
      return [];
    });
    return { output: output + notes.join(''), pngs };
  }

  #objectionTo(png: string, image: ToolImage): string | undefined {
    if (!this.available) return 'this model is not given images';
    if (!isAsDeclared(png, image)) return 'it is missing or damaged';
    if (Math.max(image.width, image.height) > LONGEST_IMAGE_SIDE || png.length > MOST.each)
      return 'it is too large';
    return this.sent.length >= MOST.images || this.#characters + png.length > MOST.inAll
      ? NO_ROOM
      : undefined;
  }
}

/** `crowded` says that old images leave no room for the newest, which a shorter conversation would cure. */
export function surveyImages({ transcript, images }: ModelRequest): { sent: ToolImage[]; crowded: boolean } {
  const allowance = new ImageAllowance(images);
  let before = { sent: 0, crowdedOut: 0 };
  for (const entry of transcript) {
    if (entry.kind === 'reply') before = { sent: allowance.sent.length, crowdedOut: allowance.crowdedOut };
    else if (entry.kind === 'results') for (const result of entry.results) allowance.take(result);
  }
  return { sent: allowance.sent, crowded: before.sent > 0 && allowance.crowdedOut > before.crowdedOut };
}
