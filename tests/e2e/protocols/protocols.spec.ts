import { describe } from '@jest/globals';
import { rebuildsAlike } from '../teams/rebuild.js';
import { setScene } from '../teams/scene.js';
import { batch } from './batch.js';
import { contests } from './contests.js';
import { environment } from './environment.js';
import { population } from './population.js';
import { stages } from './stages.js';

// The parts share one stack, and run in this order.
const scene = setScene();

describe('protocols with stages', () => stages(scene));
describe('protocols with rivals', () => contests(scene));
describe('a batch', () => batch(scene));
describe('a simulated population', () => population(scene));
describe('a simulated environment', () => environment(scene));
describe('a rebuild', () =>
  rebuildsAlike(scene, ['protocols', 'polls', 'worldChanges', 'missions', 'tasks']));
