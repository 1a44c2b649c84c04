export { Refusal } from '#domain';
export { auditExport, type AuditReport } from './audit/audit-export.js';
export { backUp } from './backup/backup-frames.js';
export { restoreStack, type Restored } from './backup/restore-stack.js';
export { exportMission } from './export-mission.js';
export { ArchiveFile, intactManifest, Malformed } from './format/archive-file.js';
export { Signer } from './format/signer.js';
export { sha256, writeArchive, type Frame } from './format/write-archive.js';
export { importMission, type Imported } from './import-mission.js';
