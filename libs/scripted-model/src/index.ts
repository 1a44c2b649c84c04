export * from './demo/index.js';
export { call, evidenceIds } from './script.js';
export type {
  Script,
  ScriptedCall,
  ScriptedFault,
  ScriptedImage,
  ScriptedMessage,
  ScriptedReply,
  ScriptedRequest,
  ScriptedUsage,
  WireFormat,
} from './script.js';
export { SCRIPTED_HEADER, startScriptedModel } from './server.js';
export type { RecordedRequest, ScriptedModel, ScriptedModelOptions, ScriptedProvider } from './server.js';
