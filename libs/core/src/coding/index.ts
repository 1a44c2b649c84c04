export * from './change-checks.js';
export * from './survey-repository.js';
