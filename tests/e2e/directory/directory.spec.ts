import { describe } from '@jest/globals';
import { editing } from './editing.js';
import { files } from './files.js';
import { missions } from './missions.js';
import { setScene } from './scene.js';
import { tools } from './tools.js';

// The parts share one stack, and run in this order.
const scene = setScene();

describe('editing agents and teams', () => editing(scene));
describe('missions of stored teams', () => missions(scene));
describe('images, export and import', () => files(scene));
describe("agents' tools", () => tools(scene));
