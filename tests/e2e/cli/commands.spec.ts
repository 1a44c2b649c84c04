import { describe } from '@jest/globals';
import { codingCases } from './coding-cases.js';
import { directoryCases } from './directory-cases.js';
import { knowledgeCases } from './knowledge-cases.js';
import { memoryCases } from './memory-cases.js';
import { promptCases } from './prompt-cases.js';
import { protocolCases } from './protocol-cases.js';
import { restartCases } from './restart-cases.js';
import { runCases } from './run-cases.js';
import { stackCases } from './stack-cases.js';
import { useStage } from './stage.js';
import { steeringCases } from './steering-cases.js';
import { deskCases } from './desk-cases.js';
import { deskTerminalCases } from './desk-terminal-cases.js';

// The cases share one stack, since starting it costs more than most of them do.
const stage = useStage();

describe('running in a pipe', () => runCases(stage));
describe('steering', () => steeringCases(stage));
describe('agents and teams', () => directoryCases(stage));
describe('changes to code', () => codingCases(stage));
describe('knowledge', () => knowledgeCases(stage));
describe('skills, lessons and evidence', () => memoryCases(stage));
describe('protocols and simulation', () => protocolCases(stage));
describe('in a terminal', () => promptCases(stage));
describe('the front desk', () => deskCases(stage));
describe('the front desk in a terminal', () => deskTerminalCases(stage));
describe('while the gateway restarts', () => restartCases(stage));
describe('the stack', () => stackCases(stage));
