import { describe } from '@jest/globals';
import { setScene } from '../teams/scene.js';
import { audits } from './audits.js';
import { forks } from './forks.js';
import { restores } from './restores.js';
import { storyOn } from './story.js';

// The parts share one stack, and run in this order. The last replaces that stack with one restored from its backup.
const scene = setScene();
const story = storyOn(scene);

describe('a fork', () => forks(scene, story));
describe('an export', () => audits(scene, story));
describe('a backup, and imports into the stack that is restored from it', () => restores(scene, story));
