import type { LaunchFailure } from '../launch-error.js';
import type { ServerAddresses, ServerName } from '../servers/server.js';
import type { StackAddress } from '../stack-record.js';

export interface Service {
  name: string;
  /** The script that Node runs. */
  entry: string;
  copies: number;
}

/** The one message that a supervisor receives. Settings reach it in its environment. */
export interface StackPlan {
  servers: ServerName[];
  services: Service[];
  /** Whether the stack, once ready, outlives the process that launched it. */
  detach: boolean;
}

export interface ReadyStack extends StackAddress {
  /** The addresses of the servers that were started. */
  servers: ServerAddresses;
}

export type SupervisorMessage =
  | { type: 'notice'; line: string }
  | { type: 'ready'; stack: ReadyStack }
  | { type: 'failed'; code: LaunchFailure; message: string };
