import { memberOf, shorten, taskOf, type Mission, type Notice, type Seat } from '#domain';
import { assignment } from '../briefing/briefs.js';
import { describeFindings } from '../briefing/findings.js';
import { paragraphs, section } from '../briefing/markdown.js';
import { qualitySignals, results } from '../briefing/picture.js';
import { MARKS } from './dealings.js';

const HANDING_IN =
  'Answer with your result as text. Give each file that you make or change, whole, as a part of an artifact, with its path as the filename. Someone else will verify your work.';

function brief(mission: Mission, seat: Seat): string {
  const earlier = seat.role === 'worker' ? taskOf(mission, seat.task).dependsOn : [];
  return paragraphs(
    seat.role === 'worker' ? assignment(mission, seat.task) : section('Your task', seat.brief),
    section(
      'Verified results that you build on',
      results(
        mission,
        earlier.map((id) => taskOf(mission, id)),
      ),
    ),
    qualitySignals(mission),
    section('Instructions', memberOf(mission, seat.agent).instructions),
    section("The mission's goal, for background", shorten(mission.spec.goal, 20_000)),
    HANDING_IN,
  );
}

/** A notice in words for an outside agent, which has none of our tools. Undefined for one that it is not sent. */
export function remoteMail(mission: Mission, seat: Seat, notice: Notice): string | undefined {
  if (notice.kind === 'brief' || (notice.kind === 'attempt' && notice.reason === 'revised'))
    return MARKS.brief + brief(mission, seat);
  if (notice.kind === 'message') return MARKS.more + notice.message.text;
  if (notice.kind !== 'attempt') return undefined;
  const review = mission.reviews.get(notice.review ?? '');
  const findings =
    review?.outcome === 'rejected' &&
    paragraphs('The last result was rejected. Put this right:', describeFindings(mission, review));
  return MARKS.more + (paragraphs(notice.note, findings) || 'Try the task again.');
}
