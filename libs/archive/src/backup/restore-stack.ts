import { appendClosing, historyOf, type LogArchive, type StackRecord } from '#core';
import {
  erasureRef,
  foldCommit,
  foldMission,
  LOG_FORMAT,
  missionRef,
  scheduleDecider,
  scheduleRef,
  Unreadable,
  type Actor,
  type Commit,
  type Schedule,
  type ScheduleEvent,
} from '#domain';
import { withRestore } from '#event-log';
import { ArchiveFile, intactManifest } from '../format/archive-file.js';
import { Signer } from '../format/signer.js';
import { recordOf } from './backup-frames.js';

export interface Restored {
  /** When the backup was begun. */
  createdAt: string;
  commits: number;
  blobs: number;
  missions: number;
  pausedMissions: string[];
  pausedSchedules: string[];
  /** Missions and schedules that hold a commit which this release cannot read. They are restored as they were. */
  unreadable: string[];
  /** Whether this stack's secret is the one that sealed the credentials and signed the exports. */
  sameSecret: boolean;
}

export interface RestoreOptions {
  secret: string | undefined;
  unsandboxed: boolean;
  signal: AbortSignal;
  /** Is called once the file is known to be sound. It gives the settings of the NATS to restore into. */
  target: () => Promise<NodeJS.ProcessEnv>;
}

const actor: Actor = { kind: 'engine', id: 'restore' };

interface Moment {
  commandId: string;
  asOf: number;
  unsandboxed: boolean;
}

async function pauseMission(archive: LogArchive, id: string, moment: Moment): Promise<boolean> {
  if ((await archive.standing(missionRef(id))) !== 'live') return false;
  if ((await archive.standing(erasureRef(id))) !== 'none') return false;
  const history = await historyOf(archive, id);
  const { mission } = foldMission(
    history.map(({ commit }) => commit).filter(({ aggregate }) => aggregate.kind === 'mission'),
  );
  if (!mission || (mission.ended && mission.seats.values().every(({ status }) => status === 'closed')))
    return false;
  if (!(await appendClosing(archive, history, { ...moment, actor, origin: { kind: 'restore' } })))
    throw new Error(`Something else has written to ${id} during the restore.`);
  return !mission.ended && !mission.stopping;
}

/** The stack that was backed up may still be starting its missions. */
async function pauseSchedule(archive: LogArchive, id: string, { commandId }: Moment): Promise<boolean> {
  const aggregate = scheduleRef(id);
  const history = await Array.fromAsync(archive.read(aggregate));
  const schedule = history.reduce<Schedule | undefined>(
    (state, { commit }) => foldCommit(scheduleDecider, state, commit as Commit<ScheduleEvent>),
    undefined,
  );
  const last = history.at(-1);
  if (!last || !schedule || schedule.paused || schedule.deleted) return false;
  const commit: Commit<ScheduleEvent> = {
    ...{ format: LOG_FORMAT, aggregate, version: last.commit.version + 1, commandId },
    ...{ at: new Date().toISOString(), actor, previous: last.hash },
    events: [{ type: 'schedulePauseChanged', paused: true }],
  };
  return (await archive.append(aggregate, await archive.encode(commit), last.sequence)) !== undefined;
}

/** Notes whose commit it is, and gives the record as it is to be stored. */
function sighted(record: StackRecord, owners: Record<'mission' | 'schedule', Set<string>>): StackRecord {
  if (record.kind !== 'commit') return record;
  const [, , ownerKind, ownerId = '', kind, id] = record.subject.split('.');
  if ((kind !== 'mission' && kind !== 'schedule') || ownerKind !== kind || id !== ownerId) return record;
  if (owners[kind].has(ownerId)) return record;
  owners[kind].add(ownerId);
  // A reader that began at the first commit would act on each state in turn, also on those before the pause.
  return { ...record, mark: record.mark ?? 'done' };
}

/** Throws `Malformed` for a damaged file, and a `Refusal` for a stack that has data, before anything is changed. */
export function restoreStack(path: string, options: RestoreOptions): Promise<Restored> {
  const { secret, unsandboxed, signal, target } = options;
  return ArchiveFile.with(path, 'backup', async (file) => {
    const { createdAt, commits, blobs, signer, content } = await intactManifest(file);
    const { busSettings, readSettings } = await import('#platform');
    return withRestore(busSettings(readSettings(await target())), async (restore) => {
      const owners = { mission: new Set<string>(), schedule: new Set<string>() };
      for await (const frame of file.frames()) {
        signal.throwIfAborted();
        const record = recordOf(frame);
        if (record) await restore.put(sighted(record, owners));
      }
      await restore.flush();

      const moment = { commandId: `restore-${content}`, asOf: Date.parse(createdAt), unsandboxed };
      const unreadable: string[] = [];
      const pauseAll = async (ids: Set<string>, pause: typeof pauseMission): Promise<string[]> => {
        const paused: string[] = [];
        for (const id of ids) {
          signal.throwIfAborted();
          try {
            if (await pause(restore.archive, id, moment)) paused.push(id);
          } catch (error) {
            if (!(error instanceof Unreadable)) throw error;
            unreadable.push(id);
          }
        }
        return paused;
      };
      const pausedMissions = await pauseAll(owners.mission, pauseMission);
      const pausedSchedules = await pauseAll(owners.schedule, pauseSchedule);
      await restore.finish();
      const sameSecret = secret !== undefined && new Signer(secret).publicKey === signer;
      const missions = owners.mission.size;
      return { createdAt, commits, blobs, missions, pausedMissions, pausedSchedules, unreadable, sameSecret };
    });
  });
}
