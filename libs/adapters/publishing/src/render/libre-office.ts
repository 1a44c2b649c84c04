import { mkdir, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import pLimit from 'p-limit';
import { PublishingError } from '#core';

const SECONDS = 90;
const FILTERS = {
  docx: 'MS Word 2007 XML',
  xlsx: 'Calc MS Excel 2007 XML',
  pptx: 'Impress MS PowerPoint 2007 XML',
};

/** No macros, no active content, and no updating of links. "Never" is 2 in Writer, and 1 in Calc. */
const SETTINGS = [
  ['Common/Security/Scripting', 'DisableMacrosExecution', 'true'],
  ['Common/Security/Scripting', 'MacroSecurityLevel', '3'],
  ['Common/Security/Scripting', 'DisableActiveContent', 'true'],
  ['Common/Security/Scripting', 'BlockUntrustedRefererLinks', 'true'],
  ['Writer/Content/Update', 'Link', '2'],
  ['Calc/Content/Update', 'Link', '1'],
] as const;

const PROFILE = `<?xml version="1.0" encoding="UTF-8"?>
<oor:items xmlns:oor="http://openoffice.org/2001/registry">
${SETTINGS.map(
  ([group, name, value]) =>
    `<item oor:path="/org.openoffice.Office.${group}"><prop oor:name="${name}" oor:op="fuse"><value>${value}</value></prop></item>`,
).join('\n')}
</oor:items>`;

/** Each copy of LibreOffice takes some hundreds of megabytes. */
const inTurn = pLimit(1);

async function convert(
  folder: string,
  format: keyof typeof FILTERS,
  env: NodeJS.ProcessEnv,
  signal?: AbortSignal,
): Promise<Uint8Array> {
  const { execa } = await import('execa');
  const profile = `-env:UserInstallation=${pathToFileURL(path.join(folder, 'profile')).href}`;
  const args = [
    profile,
    '--headless',
    '--norestore',
    `--infilter=${FILTERS[format]}`,
    '--convert-to',
    'pdf',
    `document.${format}`,
  ];
  signal?.throwIfAborted();
  const office = execa('soffice', args, {
    cwd: folder,
    env: { PATH: env.PATH ?? '', HOME: env.HOME ?? folder, TMPDIR: folder },
    extendEnv: false,
    stdio: 'ignore',
    detached: true,
    reject: false,
  });
  // soffice is a launcher, so its whole process group is ended.
  const end = (): void => {
    try {
      if (office.pid) process.kill(-office.pid, 'SIGKILL');
    } catch {
      // It has just ended by itself.
    }
  };
  const deadline = setTimeout(end, SECONDS * 1000);
  signal?.addEventListener('abort', end);
  const result = await office;
  clearTimeout(deadline);
  signal?.removeEventListener('abort', end);
  signal?.throwIfAborted();
  if (result.code === 'ENOENT') {
    throw new PublishingError(
      `Laying out a ${format.toUpperCase()} file needs LibreOffice, and soffice is not on the service's PATH. A PDF needs nothing.`,
    );
  }
  if (result.signal === 'SIGKILL') throw new PublishingError(`LibreOffice did not finish in ${SECONDS} s.`);
  return readFile(path.join(folder, 'document.pdf')).catch(() => {
    throw new PublishingError('LibreOffice could not open the file.');
  });
}

export function officeToPdf(
  content: Uint8Array,
  format: keyof typeof FILTERS,
  env: NodeJS.ProcessEnv,
  signal?: AbortSignal,
): Promise<Uint8Array> {
  return inTurn(async () => {
    const folder = await mkdtemp(path.join(tmpdir(), 'musterlog-office-'));
    try {
      await mkdir(path.join(folder, 'profile/user'), { recursive: true });
      await writeFile(path.join(folder, 'profile/user/registrymodifications.xcu'), PROFILE);
      await writeFile(path.join(folder, `document.${format}`), content);
      return await convert(folder, format, env, signal);
    } finally {
      await rm(folder, { recursive: true, force: true });
    }
  });
}
