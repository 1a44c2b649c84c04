import { afterAll, beforeAll, describe } from '@jest/globals';
import { startRig, type Rig } from '../rig/rig.js';
import { crashes } from './crashes.js';
import { decisions } from './decisions.js';
import { talking } from './talking.js';
import { webhooks } from './webhooks.js';

let rig: Rig;
beforeAll(async () => {
  rig = await startRig({ copies: { leader: 2 }, env: { MUSTERLOG_DESK_DAILY_TOKENS: '400000' } });
});
afterAll(() => rig.stop());

describe('talking to the lead', () => talking(() => rig));
describe('decisions', () => decisions(() => rig));
describe('webhooks', () => webhooks(() => rig));
describe('crashes', () => crashes(() => rig));
