import { describe, expect, it } from '@jest/globals';
import { outsideTools } from './outside-tools.js';
import { toolName } from './tool-name.js';
import { toolSchema } from './tool-schema.js';

const server = (fields) => ({ name: 's', file: 'mcp.json', risks: {}, redact: (text) => text, ...fields });
const named = (...names) => names.map((name) => ({ name }));

describe('a server’s tools', () => {
  it.each([
    [undefined, { trusted: true }, 'high', false],
    [{ readOnlyHint: true, idempotentHint: true, destructiveHint: false }, {}, 'high', false],
    [{ destructiveHint: true }, {}, 'critical', false],
    [{ destructiveHint: true, readOnlyHint: true }, { trusted: true }, 'critical', false],
    [{ readOnlyHint: true }, { trusted: true }, 'low', true],
    [{ destructiveHint: false }, { trusted: true }, 'medium', false],
    [{ idempotentHint: true }, { trusted: true }, 'high', true],
    [undefined, { risks: { constructor: 'low' } }, 'low', false],
    [{ destructiveHint: true }, { risks: { constructor: 'high' } }, 'high', false],
  ])('with hints %j and settings %j are %s', (annotations, settings, risk, repeatable) => {
    const tools = outsideTools(server(settings), [{ name: 'constructor', annotations }]);
    expect(tools).toMatchObject([{ risk, repeatable }]);
  });

  it('are cut down by the owner, never silently', () => {
    const many = named(...Array.from({ length: 65 }, (_, index) => `t${index}`));
    expect(() => outsideTools(server({}), many)).toThrow(/65 tools.*under "tools"/);
    expect(outsideTools(server({ tools: ['*'], disabledTools: ['t0'] }), many)).toHaveLength(64);
    expect(outsideTools(server({ tools: ['t7'] }), many)).toMatchObject([{ name: 'mcp__s__t7' }]);
    expect(() => outsideTools(server({ tools: [] }), many)).toThrow(/no tools/);
    for (const typo of [{ tools: ['T7'] }, { risks: { T7: 'critical' } }, { risks: { '*': 'critical' } }])
      expect(() => outsideTools(server(typo), many)).toThrow(/no tool "(T7|\*)"/);
  });

  it('have valid names that differ, under a prefix that is their server’s alone', () => {
    const words = [
      'a',
      'a_',
      '_a',
      'a__b',
      'a_b',
      'a.b',
      'a b',
      'b',
      '猫',
      '犬',
      'x'.repeat(70),
      'x'.repeat(71),
    ];
    const names = words.flatMap((first) => words.map((second) => toolName(first, second)));
    expect(new Set(names).size).toBe(words.length ** 2);
    expect(names.filter((name) => !/^[\w-]{1,64}$/.test(name))).toEqual([]);
    for (const word of words) {
      const prefix = toolName(word, 'z').slice(0, -1);
      expect(names.filter((name) => name.startsWith(prefix))).toHaveLength(words.length);
    }
  });
});

describe('a tool’s schema', () => {
  const object = (properties, rest = {}) => ({ type: 'object', properties, ...rest });
  const text = { type: 'string' };

  it.each([
    ['nothing', null, object({})],
    ['another root', text, object({})],
    [
      'references',
      { $schema: 'x', $ref: '#/$defs/A', $defs: { A: object({ b: { $ref: '#/$defs/B' } }), B: text } },
      object({ b: text }),
    ],
    [
      'a choice at the root',
      {
        oneOf: [
          object({ k: { const: 1 }, a: text }, { required: ['k', 'a'] }),
          object({ k: { const: 2 } }, { required: ['k'] }),
        ],
      },
      object({ k: { anyOf: [{ enum: [1] }, { enum: [2] }] }, a: text }, { required: ['k'] }),
    ],
    [
      'parts',
      { allOf: [object({ a: text }, { required: ['a', 'ghost'] }), object({ b: text })] },
      object({ a: text, b: text }, { required: ['a'] }),
    ],
    [
      'older drafts',
      object({
        a: { type: 'array', items: [text] },
        b: { type: 'any', required: true },
        c: { ...text, format: 'uri' },
      }),
      object({ a: { type: 'array', items: {} }, b: {}, c: { ...text, description: '(format: "uri")' } }),
    ],
    [
      'a name that Anthropic refuses',
      object({ $top: text }, { required: ['$top'], additionalProperties: false }),
      object({}, { description: 'Also takes the properties ["$top"].' }),
    ],
  ])('is rebuilt from %s', (_, given, rebuilt) => expect(toolSchema(given)).toEqual(rebuilt));

  it.each([
    ['wordy', { ...text, description: 'é'.repeat(5000) }],
    ['full of choices', { enum: Array.from({ length: 5000 }, String) }],
    ['endless', { $ref: '#' }],
  ])('keeps every argument, within the limit, when it is %s', (_, inner) => {
    const names = Array.from({ length: 30 }, (_, index) => `p${index}`);
    const schema = toolSchema(object(Object.fromEntries(names.map((name) => [name, inner]))));
    expect(Object.keys(schema.properties)).toEqual(names);
    expect(Buffer.byteLength(JSON.stringify(schema))).toBeLessThanOrEqual(8000);
  });
});
