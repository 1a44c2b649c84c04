export * from './accepted.js';
export * from './desk-actions.js';
export * from './instructions.js';
export * from './open-conversation.js';
export * from './reporter.js';
export * from './webhook-deliveries.js';
