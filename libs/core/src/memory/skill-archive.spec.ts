import { expect, test } from '@jest/globals';
import { zipSync } from 'fflate';
import { skillFolderIn } from './skill-archive.js';

/** fflate marks every name beyond ASCII as UTF-8, so the bytes are put in afterwards. */
function zipWithUnmarked(name: string) {
  const bytes = Buffer.from(name).toString('latin1');
  const standIn = 'x'.repeat(bytes.length);
  const zip = zipSync({ 'notes/SKILL.md': new Uint8Array(), [`notes/${standIn}`]: new Uint8Array() });
  return Buffer.from(Buffer.from(zip).toString('latin1').replaceAll(standIn, bytes), 'latin1');
}

test.each(['références.md', 'références.md'.normalize('NFD'), '資料.md'])(
  'the name %s is the same whether or not the zip file marks it as UTF-8',
  (name) => {
    const marked = zipSync({ 'SKILL.md': new Uint8Array(), [name]: new Uint8Array() });
    for (const zip of [marked, zipWithUnmarked(name)])
      expect([...skillFolderIn(zip).keys()]).toEqual(['SKILL.md', name.normalize()]);
  },
);
