import { beforeAll, describe } from '@jest/globals';
import { firstVisitCases, saveModel } from './first-visit-cases.js';
import { historyCases } from './history-cases.js';
import { keyCases } from './key-cases.js';
import { forkCases } from './fork-cases.js';
import { knowledgeCases } from './knowledge-cases.js';
import { memoryCases } from './memory-cases.js';
import { protocolCases } from './protocol-cases.js';
import { resultCases } from './result-cases.js';
import { useConsole } from './rig.js';
import { runCases } from './run-cases.js';
import { safetyCases } from './safety-cases.js';
import { simulationCases } from './simulation-cases.js';
import { teamCases } from './team-cases.js';
import { deskCases } from './desk-cases.js';
import { deskSettingCases } from './desk-setting-cases.js';

// The stack has no model and no key of its own, so every mission here runs on what the console has saved.
const app = useConsole({ MUSTERLOG_MODEL: '', ANTHROPIC_API_KEY: '', ANTHROPIC_BASE_URL: '' });

describe('a first visit', () => firstVisitCases(app));
describe('with a model', () => {
  beforeAll(() => saveModel(app));
  describe('teams', () => teamCases(app));
  describe('knowledge', () => knowledgeCases(app));
  describe('memory', () => memoryCases(app));
  describe('runs', () => runCases(app));
  describe('history', () => historyCases(app));
  describe('results', () => resultCases(app));
  describe('protocols', () => protocolCases(app));
  describe('simulation', () => simulationCases(app));
  describe('keys', () => keyCases(app));
  describe('the front desk', () => deskCases(app));
  describe('the settings of the front desk', () => deskSettingCases(app));
  describe('forks', () => forkCases(app));
  describe('safety', () => safetyCases(app));
});
