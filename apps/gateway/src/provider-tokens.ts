export const WORKSPACES = Symbol('workspaces');
/** Nest's client for requests to the other services. */
export const SERVICES = Symbol('services');
