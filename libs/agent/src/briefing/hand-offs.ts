import { roughTokens, shorten, taskOf, type Mission, type Notice, type Seat } from '#domain';
import { results, verifiedResults } from './picture.js';

/** The part of a notice's text that is another agent's work. */
function handedOn(mission: Mission, seat: Seat, notice: Notice): string {
  if (notice.kind === 'helperEnded') return shorten(notice.text, 20_000);
  if (notice.kind === 'attempt') return notice.reason === 'handover' ? (notice.note ?? '') : '';
  if (notice.kind !== 'brief' && notice.kind !== 'checkpoint') return '';
  if (seat.role === 'leader') return verifiedResults(mission);
  if (seat.role !== 'worker') return seat.brief ?? '';
  return results(
    mission,
    taskOf(mission, seat.task).dependsOn.map((id) => taskOf(mission, id)),
  );
}

export function handOffTokens(mission: Mission, seat: Seat, notice: Notice): number | undefined {
  return roughTokens(handedOn(mission, seat, notice)) || undefined;
}
