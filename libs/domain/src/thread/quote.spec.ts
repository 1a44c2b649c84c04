import { planCall } from './quote.js';

const TERMS = { contextWindow: 128_000, maxOutputTokens: 4000, rates: null };
const PAGE = { hash: 'h', width: 816, height: 1056 };
const reply = { kind: 'reply', reply: { text: '', thinking: '', toolCalls: [], end: 'complete' } };
const results = (images) => ({ kind: 'results', results: [{ output: '', isError: false, images }] });

function plan(transcript, measured, inflatesImageTokens) {
  const profile = { system: '', tools: [], contextTokens: 50_000 };
  return planCall({ transcript, measured, profile, inbox: [] }, { ...TERMS, inflatesImageTokens });
}

describe('a call with images', () => {
  const grid = ({ width, height }, side) => Math.ceil(width / side) * Math.ceil(height / side);
  const tiles = (image) => {
    const shrink = Math.max(1, Math.min(image.width, image.height) / 768);
    return grid(image, 512 * shrink);
  };
  const crop = ({ width, height }) => Math.min(768, Math.max(256, Math.floor(Math.min(width, height) / 1.5)));
  const COUNTS = [
    ['Claude', (image) => grid(image, 28), false],
    ['GPT-4o', (image) => 85 + 170 * tiles(image), false],
    ['GPT-5 nano', (image) => 2.46 * grid(image, 32), false],
    ['Gemini 2', (image) => 258 * (1 + grid(image, crop(image))), false],
    ['Gemini 3', () => 2240, false],
    ['Pixtral', (image) => grid(image, 16) + Math.ceil(image.height / 16), false],
    ['GPT-4o mini', (image) => 2833 + 5667 * tiles(image), true],
    ['a model that may be GPT-4o mini', (image) => 2833 + 5667 * tiles(image), undefined],
  ];
  const SIDES = [1, 255, 257, 385, 513, 768, 816, 1056, 1537, 2000];

  it.each(COUNTS)('is bounded for %s, at any size', (_, count, inflates) => {
    const measured = { tokens: 0, entries: 1 };
    const without = plan([reply, results([])], measured, inflates).inputBound;
    for (const image of SIDES.flatMap((width) => SIDES.map((height) => ({ hash: '', width, height })))) {
      const { inputBound } = plan([reply, results([image])], measured, inflates);
      expect(inputBound - without).toBeGreaterThanOrEqual(count(image));
    }
  });

  it.each([false, true])('is compacted by their likely size, not their bound (inflated: %s)', (inflates) => {
    const kindFor = (pages) => plan([reply, results(Array(pages).fill(PAGE))], undefined, inflates).kind;
    expect([kindFor(40), kindFor(45)]).toEqual(['step', 'summary']);
  });

  it('reserves for tokens that were only billed, but is not compacted for them', () => {
    const seen = [reply, results(Array(10).fill(PAGE)), reply];
    const billed = 10 * 25_501;
    const next = plan(seen, { tokens: billed + 1000, entries: 2 }, true);
    expect(next.kind).toBe('step');
    expect(next.inputBound - billed).toBeGreaterThan(1000);
    expect(next.inputBound - billed).toBeLessThan(2000);
    expect(plan(seen, { tokens: billed + 45_000, entries: 2 }, true).kind).toBe('summary');
  });
});
