import { describeRequest } from '../status.js';
import { nextId } from '../lookups.js';
import type { Request, RequestBody } from '../state.js';
import type { MissionDecision } from './decision.js';

export function openRequest(decision: MissionDecision, body: RequestBody): void {
  const request = { ...body, id: nextId(decision.state, 'request') };
  decision.emit({ type: 'requestOpened', request });
  decision.emit({ type: 'reportIssued', kind: 'decision', text: describeRequest(request) });
}

export function withdrawRequests(decision: MissionDecision, which: (request: Request) => boolean): void {
  for (const request of decision.state.requests.values()) {
    if (which(request)) decision.emit({ type: 'requestClosed', request: request.id, answer: 'withdrawn' });
  }
}
