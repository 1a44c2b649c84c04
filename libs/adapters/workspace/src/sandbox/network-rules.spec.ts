import { expect, it } from '@jest/globals';
import { addressProblem, isListed, ownServers, parseDestination } from './network-rules.js';

it.each([
  ['example.com', 'EXAMPLE.com.:443', true],
  [' https://Example.com/path ', 'example.com:443', true],
  ['example.com', 'a.example.com:443', false],
  ['*.example.com', 'a.b.example.com:443', true],
  ['*.example.com', 'notexample.com:443', false],
  ['example.com:8080', 'example.com:443', false],
  ['bücher.example', 'xn--bcher-kva.example:80', true],
  ['2001:db8::1', '[2001:db8:0::1]:80', true],
  ['', ':80', false],
])('with %j allowed, %s is listed: %s', (allowed, target, listed) => {
  expect(isListed([allowed], parseDestination(target))).toBe(listed);
});

it.each([
  ['203.0.113.7', true, true],
  ['2001:db8::7', true, true],
  ['198.51.100.1', false, true],
  ['10.1.2.3', false, true],
  ['fd12::1', false, true],
  ['::ffff:192.168.0.1', false, true],
  ['127.8.8.8', false, false],
  ['::ffff:7f00:1', false, false],
  ['::1', false, false],
  ['::', false, false],
  ['0.0.0.0', false, false],
  ['169.254.1.1', false, false],
])('%s is open to setup: %s, and as an allowed host: %s', (address, toSetup, whenListed) => {
  const isOpen = (listed) => addressProblem(address, listed, ['198.51.100.1']) === undefined;
  expect([isOpen(false), isOpen(true)]).toEqual([toSetup, whenListed]);
});

it("finds Musterlog's servers in the settings", () => {
  const env = { NATS_URL: 'nats://u:p@a,nats://b:1', MONGODB_URI: 'mongodb://u:p@c:2,d/db?tags=x,y' };
  expect(ownServers(env).map(({ host, port }) => `${host}:${port}`)).toEqual([
    'a:4222',
    'b:1',
    'c:2',
    'd:27017',
  ]);
});
