import type { Actor } from '#client';

/** A chat user's id already names their service, as in `telegram:4711`. A webhook's says nothing. */
export const describeActor = ({ id, channel }: Pick<Actor, 'id' | 'channel'>): string =>
  channel === 'webhook' ? `webhook ${id}` : id;
