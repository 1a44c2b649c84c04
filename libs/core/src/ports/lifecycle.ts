import type { Schedule } from '#domain';

export interface Lifecycle {
  /** Makes the mission's workflow read the log again, and starts it if it is not running. */
  touch(mission: string): Promise<void>;
  /** Starts the mission's workflow, and says so, unless it is running. */
  ensure(mission: string): Promise<boolean>;
  /** Removes the history of every run of the mission's workflow. */
  erase(mission: string): Promise<void>;
  /** Changes when the scheduler has lost its data. */
  identity(): Promise<string>;
  /** Makes the outside scheduler match the log. */
  syncSchedule(schedule: Schedule): Promise<void>;
}

export interface TemporalSettings {
  address: string;
  namespace: string;
  apiKey?: string;
  tls?:
    | false
    | {
        serverNameOverride?: string;
        serverRootCACertificate?: Buffer;
        clientCertPair?: { crt: Buffer; key: Buffer };
      };
}
