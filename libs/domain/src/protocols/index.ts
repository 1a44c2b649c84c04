export * from './built-in-protocols.js';
export * from './protocol.js';
export * from './protocol-run.js';
export * from './stored-protocols.js';
