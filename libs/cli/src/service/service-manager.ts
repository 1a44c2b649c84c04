/** What a service manager is asked to keep running. */
export interface ServiceSpec {
  /** Tells this home's service from another's. Empty for the default home. */
  suffix: string;
  home: string;
  command: string[];
  /** It may hold keys. */
  settings: Record<string, string>;
}

export interface Step {
  command: [string, ...string[]];
  /** Lets it fail, with this warning unless it is empty. */
  otherwise?: string;
}

/** One manager's files and commands for a service. Every file is written for its owner alone. */
export interface ServicePlan {
  name: string;
  /** The first is the one that the manager reads. */
  files: { path: string; content: () => string }[];
  start: Step[];
  stop: Step[];
}
