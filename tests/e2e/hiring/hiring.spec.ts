import { describe } from '@jest/globals';
import { a2aCases } from './a2a-cases.js';
import { clientCases } from './client-cases.js';
import { keyCases } from './key-cases.js';
import { mcpCases } from './mcp-cases.js';
import { pushCases } from './push-cases.js';
import { remoteCases } from './remote-cases.js';
import { setScene } from './scene.js';

// The parts share one stack.
const scene = setScene();

describe('the A2A server', () => a2aCases(scene));
describe('push notifications', () => pushCases(scene));
describe('the MCP server', () => mcpCases(scene));
describe('keys', () => keyCases(scene));
describe('a remote Worker', () => remoteCases(scene));
describe('the exported client', () => clientCases(scene));
