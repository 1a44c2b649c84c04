/** Its message is for a person, and never holds a token. */
export class RemoteError extends Error {
  /** `away`: nothing was asked of it, and it may be back soon. `unsure`: the request may have had its effect. */
  constructor(
    readonly code: 'away' | 'refused' | 'unsure',
    message: string,
  ) {
    super(message);
  }
}

/** Its path is as the agent wrote it, and has not been checked. */
export type RemoteFile = { path: string } & ({ content: Uint8Array } | { url: string });

export interface RemoteTask {
  /** Absent where the agent answered with a message, and made no task. */
  id?: string;
  context: string;
  state: 'working' | 'asks' | 'done' | 'failed';
  /** Changes whenever its status does. */
  stamp: string;
  text: string;
  files: RemoteFile[];
}

export interface RemoteMessage {
  id: string;
  text: string;
  files: { path: string; content: Uint8Array }[];
  context?: string;
  /** The task that it answers. */
  task?: string;
  /** The finished task that it follows. */
  after?: string;
}

/** Each method makes one try, and throws `RemoteError`. */
export interface RemoteAgent {
  send(message: RemoteMessage, signal: AbortSignal): Promise<RemoteTask>;
  get(task: string, signal: AbortSignal): Promise<RemoteTask>;
  /** The id of the recent task that holds this message. */
  find(message: string, signal: AbortSignal): Promise<string | undefined>;
  cancel(task: string, signal: AbortSignal): Promise<void>;
  /** Undefined for an address that is not on the agent's own server. */
  download(url: string, signal: AbortSignal): Promise<Uint8Array | undefined>;
}

/** The A2A agents that the stack's owner has configured. Their addresses and tokens never enter the log. */
export interface RemoteAgents {
  /** As `a2a/NAME`. */
  readonly models: string[];
  /** Reads its card. */
  connect(model: string, signal: AbortSignal): Promise<RemoteAgent>;
}
