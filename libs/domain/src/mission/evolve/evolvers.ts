import type { CommitContext, OfType } from '../../log/decider.js';
import type { Mission } from '../state.js';

/** One function for each type of event. Each changes a draft of the state in place. */
export type Evolvers<Event extends { type: string }> = {
  [Type in Event['type']]: (mission: Mission, event: OfType<Event, Type>, context: CommitContext) => void;
};
