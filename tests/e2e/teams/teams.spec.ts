import { describe } from '@jest/globals';
import { coding } from './coding.js';
import { documents } from './documents.js';
import { knowledge } from './knowledge.js';
import { lessons } from './lessons.js';
import { outsideTools } from './outside-tools.js';
import { rebuildsAlike } from './rebuild.js';
import { research } from './research.js';
import { setScene } from './scene.js';
import { skills } from './skills.js';
import { whiteboard } from './whiteboard.js';

// The parts share one stack, and run in this order.
const scene = setScene();

describe('lessons', () => lessons(scene));
describe('skills', () => skills(scene));
describe('the whiteboard', () => whiteboard(scene));
describe('knowledge', () => knowledge(scene));
describe('the coding team', () => coding(scene));
describe('the research team', () => research(scene));
describe('the documents team', () => documents(scene));
describe('MCP servers', () => outsideTools(scene));
describe('a rebuild', () =>
  rebuildsAlike(scene, ['lessons', 'skills', 'proposals', 'notes', 'files', 'sources']));
