import { afterAll, beforeAll, describe } from '@jest/globals';
import { startRig } from '../rig/rig.js';
import { erasing } from './erasing.js';
import { history } from './history.js';
import { parking } from './parking.js';
import { recovery } from './recovery.js';
import { Scene } from './scene.js';

const scene = new Scene();
beforeAll(async () => {
  scene.rig = await startRig({ copies: { memory: 2 } });
});
afterAll(() => scene.rig?.stop());

describe("a mission's history", () => history(scene));
describe('a message that cannot be used', () => parking(scene));
describe('erasing', () => erasing(scene));
describe('a Temporal that has lost its data', () => recovery(scene));
