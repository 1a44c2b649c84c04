import { expect, test } from '@jest/globals';
import { stateChange } from './environment-input.js';

test.each([
  ['/open=false', { op: 'set', path: '/open', value: false }],
  ['add /stock/hex bolts = -2.5', { op: 'add', path: '/stock/hex bolts', value: -2.5 }],
  ['append /log=a=b', { op: 'append', path: '/log', value: 'a=b' }],
  ['expect /code=007', { op: 'expect', path: '/code', value: '007' }],
  ['/note=null', { op: 'set', path: '/note', value: null }],
  ['remove /orders/0', { op: 'remove', path: '/orders/0' }],
])('reads the change %s', (typed, change) => expect(stateChange(typed)).toStrictEqual(change));

test.each([
  ['/stock', '/PATH=VALUE'],
  ['increase /stock=1', '/PATH=VALUE'],
  ['remove /stock=1', 'remove /PATH'],
  ['/order={by: me}', 'not valid JSON'],
  ['/id=12345678901234567890', 'double quotes'],
])('refuses the change %s', (typed, message) => expect(() => stateChange(typed)).toThrow(message));
