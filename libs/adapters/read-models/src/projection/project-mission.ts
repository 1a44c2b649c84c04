import {
  contextOf,
  known,
  memberOf,
  missionDecider,
  seatOf,
  shorten,
  type Mission,
  type MissionEvent,
} from '#domain';
import { projectMissionFeed } from '../runs/project-feed.js';
import { NO_USAGE } from '../usage.js';
import type { Moment } from './moment.js';
import { projectConversation } from './project-conversation.js';
import { NO_OVERHEAD } from './project-overhead.js';
import { missionView, requestView, reviewView, taskView } from './views.js';
import { projectSimulation } from '../simulation/project-simulation.js';

const KEPT_ATTEMPTS = 200;

/** Folding shares whatever it does not change, so identity tells what changed. */
function changedIn<Item>(before: Map<string, Item>, after: Map<string, Item>): { item: Item; old?: Item }[] {
  if (before === after) return [];
  return [...after].flatMap(([id, item]) => (before.get(id) === item ? [] : { item, old: before.get(id) }));
}

/** What a new cycle clears from the state is not a change, so its documents stay as history. */
async function projectParts(moment: Moment, before: Mission, after: Mission): Promise<void> {
  const { changes, at } = moment;
  const { cycle } = after;
  for (const { item, old } of changedIn(before.tasks, after.tasks)) {
    if (old) await changes.update('tasks', moment.key(cycle, item.id), () => taskView(item));
    else changes.add('tasks', { ...moment.head(cycle, item.id), ...taskView(item), cycle, history: [] });
  }
  for (const { item, old } of changedIn(before.reviews, after.reviews)) {
    const closing = item.outcome !== old?.outcome && { closedAt: at };
    if (old)
      await changes.update('reviews', moment.key(item.id), () => ({ ...reviewView(item), ...closing }));
    else
      changes.add('reviews', {
        ...moment.head(item.id),
        ...reviewView(item),
        cycle,
        openedAt: at,
        closedAt: null,
      });
  }
  for (const { item, old } of changedIn(before.seats, after.seats)) {
    const { thread: id, role, agent, status, purpose, task = null, review = null, parent = null } = item;
    if (!old) {
      const { model } = memberOf(after, agent);
      const seat = {
        id,
        role,
        agent,
        model,
        status,
        purpose,
        task,
        review,
        parent,
        persona: item.persona?.id,
      };
      changes.add('threads', {
        ...moment.head(id),
        ...seat,
        cycle,
        openedAt: at,
        usage: NO_USAGE,
        spending: [],
        lessons: [],
      });
    } else if (status !== old.status) {
      await changes.update('threads', moment.key(id), () => ({ status }));
    }
  }
}

/** What the state does not keep. */
async function projectHistory(moment: Moment, event: MissionEvent, before: Mission): Promise<void> {
  const { changes, at, owner } = moment;
  switch (event.type) {
    case 'attemptStarted': {
      const { attempt: number, reason, thread } = event;
      const note = event.note === undefined ? undefined : shorten(event.note, 2000);
      const attempt = { number, reason, note, thread, agent: seatOf(before, thread).agent, startedAt: at };
      await changes.update('tasks', moment.key(before.cycle, event.task), ({ history }) => ({
        history: [...history, attempt].slice(-KEPT_ATTEMPTS),
      }));
      return;
    }
    case 'requestOpened':
      changes.add('requests', {
        ...moment.head(event.request.id),
        ...requestView(event.request),
        open: true,
        openedAt: at,
      });
      return;
    case 'requestClosed':
      await changes.update('requests', moment.key(event.request), () => ({ open: false }));
      return;
    case 'resultPublished': {
      const result = {
        ...event.result,
        unchanged: event.result.unchanged ?? false,
        cycle: before.cycle,
        publishedAt: at,
      };
      changes.add('results', { ...moment.head(moment.stored.commit.version, before.cycle), ...result });
      await changes.update('missions', owner, () => ({ result }));
      return;
    }
    case 'missionEnded':
    case 'missionReopened':
      await changes.update('missions', owner, () => ({ endedAt: event.type === 'missionEnded' ? at : null }));
      return;
    default:
  }
}

function addMission(moment: Moment, mission: Mission): void {
  const { owner: id, at, actor, stored } = moment;
  moment.changes.add('missions', {
    ...{ _id: id, id, order: moment.nextOrder(), sequence: stored.sequence },
    ...{ startedAt: at, updatedAt: at, endedAt: null, result: null, usage: NO_USAGE, overhead: NO_OVERHEAD },
    startedBy: actor,
    beforeParking: null,
    schedule: actor.kind === 'schedule' ? actor.id : null,
    ...missionView(mission),
  });
}

/** Resolves with the mission's state after the commit. */
export async function projectMission(moment: Moment, start: Mission | undefined): Promise<Mission> {
  const { commit } = moment.stored;
  const context = contextOf(commit);
  let state = start;
  // Event by event, since one commit may both finish a cycle's last review and clear it away.
  for (const [index, event] of (commit.events as MissionEvent[]).entries()) {
    const before = state;
    state = missionDecider.evolve(before, event, context);
    projectMissionFeed(moment, event, index, { before, after: state });
    if (!before) {
      addMission(moment, state);
      continue;
    }
    await projectParts(moment, before, state);
    await projectHistory(moment, event, before);
    await projectSimulation(moment, event, index, state);
    await projectConversation(moment, event, index, before);
  }
  const mission = known(state, `mission ${moment.owner}`);
  await moment.changes.update('missions', moment.owner, () => missionView(mission));
  return mission;
}
