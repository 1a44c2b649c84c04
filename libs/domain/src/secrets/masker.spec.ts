import { expect, test } from '@jest/globals';
import { maskEvents } from './mask-events.js';
import { MASK, Masker, isMaskedCopy } from './masker.js';

const body = (length: number) => 'a1B2c3D4e5'.repeat(20).slice(0, length);
const TOKEN = `ghp_${body(36)}`;
const maskerOf = (options = {}) => new Masker({ salt: 'salt', shapes: true, ...options });
const shown = (text: string, masker = maskerOf()) => masker.mask(text).replace(MASK, '#');

test.each([
  [`key=AKIA${body(16).toUpperCase()};`, 'key=#;'],
  [`"${TOKEN}"`, '"#"'],
  [`\u001b[32m${TOKEN}\u001b[0m`, '\u001b[32m#\u001b[0m'],
  [JSON.stringify(`one\n${TOKEN}\n`), '"one\\n#\\n"'],
  [`ANTHROPIC_API_KEY=sk-ant-api03-${body(90)}`, 'ANTHROPIC_API_KEY=#'],
  [`xoxb-1234567890-${body(24)}`, '#'],
  [`mlk_${'0f'.repeat(32)}.`, '#.'],
  [`https://chat.test/bot123456789:AA${body(33)}/getMe`, 'https://chat.test/bot#/getMe'],
  [`eyJ${body(20)}.eyJ${body(40)}.${body(43)}`, '#'],
  ['postgres://app:hunter2@db:5432/shop', 'postgres://app:#@db:5432/shop'],
  [`Authorization: Bearer ${body(30)}`, 'Authorization: Bearer #'],
  ['postgres://app:hun#ter?2@db', 'postgres://app:#@db'],
  ['{"Authorization": "Bearer my-plain-token-for-2026"}', '{"Authorization": "Bearer #"}'],
  [`Send Basic ${btoa('aladdin:opensesame12')} with it`, 'Send Basic # with it'],
])('%j is masked, once', (text, expected) => {
  const masker = maskerOf();
  expect(shown(text)).toBe(expected);
  expect(masker.mask(masker.mask(text))).toBe(masker.mask(text));
});

test.each([
  'task-1-of-the-longest-possible-plan-name',
  'class="sk-fading-circle-with-12-dots-in-a-row"',
  'postgres://app:${PASSWORD}@db and http://host:8080/a@b',
  '{"url":"http://host:1","to":"me@host"}',
  'AKIAIOSFODNN7EXAMPLE',
  `sha256 ${'0f'.repeat(32)}`,
  'const password = readPassword();',
  'http://localhost:3000?email=me@host.test and http://localhost:3000#me@host',
  'Use Basic authentication/OAuth2 or Bearer tokens/JWT-RS256/OIDC-1.0.',
])('%j is no secret', (text) => expect(shown(text)).toBe(text));

test("a private key's lines have the same masks under line numbers", () => {
  const lines = [
    `-----BEGIN ${'PRIVATE'} KEY-----`,
    body(64),
    `Z${body(63)}`,
    '-----END PRIVATE KEY-----',
    body(64),
  ];
  expect(shown(lines.join('\n')).split('\n')).toEqual([lines[0], '#', '#', lines[3], lines[4]]);
  const numbered = lines.map((line, index) => `${index + 1}\t${line}`).join('\n');
  expect(maskerOf().mask(numbered).match(MASK)).toEqual(maskerOf().mask(lines.join('\r\n')).match(MASK));
});

test('a private key with no end is masked as far as its lines go', () => {
  const begin = `-----BEGIN RSA ${'PRIVATE'} KEY-----`;
  const rest = `\nThat was all of it.\nsha512-${body(86)}\ncommit ${'0f'.repeat(20)}\n`;
  const headers = '\nProc-Type: 4,ENCRYPTED\nDEK-Info: AES-128-CBC,0F0F\n\n';
  expect(shown(`${begin}${rest}`)).toBe(`${begin}${rest}`);
  expect(shown(`${begin}${headers}${body(64)}\n${body(64)}${rest}`)).toBe(`${begin}${headers}#\n#${rest}`);
  expect(shown(`${begin}\n${body(64)}${rest.repeat(200)}`)).toBe(`${begin}\n#${rest.repeat(200)}`);
  expect(shown(JSON.stringify(`${begin}\n${body(64)}\n${body(64)}`))).toBe(JSON.stringify(`${begin}\n#\n#`));
  const whole = (line: string) => `${begin}\n${line}\n-----END RSA PRIVATE KEY-----`;
  expect(shown(`${begin}${rest}${whole(body(64))}`)).toBe(`${begin}${rest}${whole('#')}`);
});

test.each([
  ['Use # now', 'Use open sesame now', true],
  ['#, # and #', 'one, # and three', true],
  ['Use # now', 'Use  now', false],
  ['Use # later', 'Use open sesame now', false],
  ['Pay # now', 'Use open sesame now', false],
  ['# and pay me #', 'one and two', false],
  ['Use open sesame now', 'Use # now', false],
])('%j as a masked copy of %j: %s', (later, text, expected) => {
  const [a, b] = [later, text].map((one) => one.replaceAll('#', '[secret:0123abcd]'));
  expect(isMaskedCopy(a, b)).toBe(expected);
});

test('a known value is masked in JSON and URLs too, unless it is a plain short word', () => {
  const masker = maskerOf({ shapes: false });
  const value = 'p@ss "word" $& 1';
  masker.add(value, 'lm-studio', undefined, '');
  const text = `${value} ${JSON.stringify(value)} ${encodeURIComponent(value)} lm-studio ${TOKEN}`;
  expect(shown(text, masker)).toBe(`# "#" # lm-studio ${TOKEN}`);
});

test('fingerprints differ between secrets and between stacks', () => {
  const masks = [
    maskerOf().mask(TOKEN),
    maskerOf().mask(`${TOKEN}x`),
    maskerOf({ salt: 'other' }).mask(TOKEN),
  ];
  expect(new Set(masks).size).toBe(3);
});

test('events lose secrets in their words, and keep what is run or was signed', () => {
  const exact = { toolCalls: [{ arguments: TOKEN }], native: { json: TOKEN } };
  const events = [
    { type: 'missionStarted', spec: { goal: TOKEN, criteria: [TOKEN], setup: TOKEN, checks: [TOKEN] } },
    { type: 'callAnswered', reply: { text: TOKEN, ...exact } },
  ];
  const mask = maskerOf().mask(TOKEN);
  expect(maskEvents(events, maskerOf())).toEqual([
    { type: 'missionStarted', spec: { goal: mask, criteria: [mask], setup: TOKEN, checks: [TOKEN] } },
    { type: 'callAnswered', reply: { text: mask, ...exact } },
  ]);
  const clean = [{ type: 'note', text: 'Nothing here.', at: NaN }];
  expect(maskEvents(clean, maskerOf())).toBe(clean);
});
