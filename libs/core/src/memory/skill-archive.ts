import { isUtf8 } from 'node:buffer';
import path from 'node:path';
import { unzipSync, zipSync } from 'fflate';
import { Refusal, refuse, SKILL_BOUNDS, SKILL_FILE } from '#domain';

/** A skill's files, by their paths within its folder. */
export type SkillFolder = Map<string, Uint8Array>;

export const SKILL_TOO_LARGE = `A skill may have ${SKILL_BOUNDS.files} files, and ${SKILL_BOUNDS.bytes / 2 ** 20} MiB in all.`;

const CLUTTER = /(^|\/)(__MACOSX|\.git|__pycache__|\.DS_Store|Thumbs\.db)(\/|$)|\/$/i;
const withSlashes = (name: string): string => name.replaceAll('\\', '/');

/** macOS and `zip` write names in UTF-8 without saying so, and each byte is then read as a letter. */
function mended(name: string): string {
  const bytes = Buffer.from(name, 'latin1');
  return (bytes.toString('latin1') === name && isUtf8(bytes) ? bytes.toString() : name).normalize();
}

function unpack(archive: Uint8Array): [string, Uint8Array][] {
  const total = { files: 0, bytes: 0 };
  const filter = ({ name, originalSize }: { name: string; originalSize: number }): boolean => {
    if (CLUTTER.test(withSlashes(name))) return false;
    // No entry is inflated past the size that it states.
    if ((total.files += 1) > SKILL_BOUNDS.files || (total.bytes += originalSize) > SKILL_BOUNDS.bytes)
      refuse('limit', SKILL_TOO_LARGE);
    return true;
  };
  try {
    return Object.entries(unzipSync(archive, { filter }));
  } catch (error) {
    if (error instanceof Refusal) throw error;
    return refuse(
      'invalid',
      'The zip file is damaged or encrypted. Pack the folder again, with no password.',
    );
  }
}

/** Takes a SKILL.md alone, or a zip file of the skill's folder, at any depth. */
export function skillFolderIn(content: Uint8Array): SkillFolder {
  if (Buffer.from(content.subarray(0, 2)).toString() !== 'PK') return new Map([[SKILL_FILE, content]]);
  const entries = unpack(content).map(
    ([name, bytes]) => [path.posix.normalize(withSlashes(mended(name))), bytes] as const,
  );
  const stray = entries.find(([name]) => /^(\/|\.\.\/)|\p{Cc}/u.test(name));
  if (stray)
    refuse('invalid', `The zip file names ${JSON.stringify(stray[0])}, which is outside its own folder.`);
  const heads = entries.map(([name]) => name).filter((name) => /(^|\/)skill\.md$/i.test(name));
  const [head = refuse('invalid', `The zip file has no ${SKILL_FILE}.`)] = heads.sort(
    (a, b) => a.length - b.length,
  );
  const root = head.slice(0, -SKILL_FILE.length);
  if (heads.some((other) => !other.startsWith(root)))
    refuse(
      'invalid',
      `The zip file holds several skills (${heads.slice(0, 5).join(', ')}). Import one at a time.`,
    );
  return new Map(
    entries
      .filter(([name]) => name.startsWith(root))
      .map(([name, bytes]) => [name === head ? SKILL_FILE : name.slice(root.length), bytes]),
  );
}

export const isScript = (content: Uint8Array): boolean => content[0] === 0x23 && content[1] === 0x21;

export function skillArchive(name: string, folder: SkillFolder): Uint8Array {
  const entries = [...folder].map(([file, content]) => {
    const unix = { os: 3, attrs: (isScript(content) ? 0o100755 : 0o100644) * 2 ** 16 };
    return [`${name}/${file}`, [content, unix]] as [string, [Uint8Array, typeof unix]];
  });
  return zipSync(Object.fromEntries(entries));
}
