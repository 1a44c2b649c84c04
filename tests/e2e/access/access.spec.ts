import { describe } from '@jest/globals';
import { useHouse } from './house.js';
import { keyCases } from './key-cases.js';
import { limitCases } from './limit-cases.js';
import { oidcCases } from './oidc-cases.js';
import { roleCases } from './role-cases.js';
import { teamCases } from './team-cases.js';

const house = useHouse();

describe('keys', () => keyCases(house));
describe('roles', () => roleCases(house));
describe('a key for one team', () => teamCases(house));
describe('OIDC', () => oidcCases(house));
describe('rate limits', () => limitCases(house));
