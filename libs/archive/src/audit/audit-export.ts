import {
  Auditor,
  foldMission,
  standingOf,
  type Fault,
  type Origin,
  type Pass,
  type PublishedResult,
} from '#domain';
import { ArchiveFile, Malformed } from '../format/archive-file.js';
import { ExportedMission } from './exported-mission.js';
import type { Rerun, RerunOptions } from './rerun-checks.js';

export interface AuditReport {
  ok: boolean;
  faults: Fault[];
  /** Null where the file could not be read that far. */
  mission: { id: string; goal: string; status: string; origin: Origin | null } | null;
  /** `pinned`: it is one of the keys that were asked for. */
  signer: { key: string; pinned: boolean; signedAt: string } | null;
  commits: number;
  artefacts: number;
  passes: Pass[];
  results: PublishedResult[];
  /** Null unless they were asked for, and all else was sound. */
  reruns: Rerun[] | null;
}

export interface AuditOptions {
  /** Public keys. Where there are any, one of them must have signed it. */
  signers?: string[];
  rerun?: RerunOptions;
}

function judge({ commits }: ExportedMission): Auditor {
  const auditor = new Auditor();
  let others = foldMission([]);
  for (const { commit, sequence: position } of commits) {
    try {
      auditor.read(commit, position);
      if (!['mission', 'thread'].includes(commit.aggregate.kind)) others = foldMission([commit], others);
    } catch (error) {
      const message = `It does not fit the commits before it: ${error instanceof Error ? error.message : ''}`;
      auditor.faults.push({ kind: 'log', message, position });
      break;
    }
  }
  return auditor;
}

/** All of an audit but the rerun. */
export function reportOn(exported: ExportedMission, signers: string[] = []): AuditReport {
  const { signer: key, createdAt: signedAt } = exported.manifest;
  const { mission, passes, results, faults: broken } = judge(exported);
  const pinned = signers.includes(key);
  const faults = [...exported.faults, ...broken];
  if (signers.length > 0 && !pinned)
    faults.unshift({ kind: 'signer', message: `It is signed by ${key}, which is not a key that you named.` });
  if (!mission && faults.length === 0) faults.push({ kind: 'log', message: 'It holds no mission.' });
  return {
    ok: faults.length === 0,
    faults,
    mission: mission
      ? {
          id: mission.id,
          goal: mission.spec.goal,
          status: standingOf(mission).status,
          origin: mission.origin ?? null,
        }
      : null,
    signer: { key, pinned, signedAt },
    ...{
      commits: exported.commits.length,
      artefacts: exported.artefacts.size,
      passes,
      results,
      reruns: null,
    },
  };
}

/** Needs no server. Whatever is wrong with the file's content is in the report, and is not thrown. */
export function auditExport(path: string, { signers, rerun }: AuditOptions = {}): Promise<AuditReport> {
  return ArchiveFile.with(path, 'export', async (file) => {
    const exported = await ExportedMission.read(file);
    const report = reportOn(exported, signers);
    if (!rerun || !report.ok) return report;
    const reruns = await (await import('./rerun-checks.js')).rerunChecks(exported, rerun);
    const faults = reruns
      .filter(({ recorded, passed }) => recorded && !passed)
      .map(({ review, name, position }): Fault => {
        return {
          kind: 'rerun',
          message: `"${name}" is recorded as passed in ${review}, and fails now.`,
          position,
        };
      });
    return { ...report, ok: faults.length === 0, faults, reruns };
  }).catch((error: unknown) => {
    if (!(error instanceof Malformed)) throw error;
    const faults: Fault[] = [{ kind: 'file', message: error.message }];
    return {
      ok: false,
      faults,
      mission: null,
      signer: null,
      commits: 0,
      artefacts: 0,
      passes: [],
      results: [],
      reruns: null,
    };
  });
}
