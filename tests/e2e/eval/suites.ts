import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { stringify } from 'yaml';

/** Its grader wants out.txt to hold 42. */
export const smallTask = (name: string, more: object = {}) => ({
  goal: `Case ${name}: write the answer to out.txt.`,
  files: { 'README.md': 'Six times seven.\n' },
  grader: {
    command: 'sh .grader/grade.sh',
    files: { 'grade.sh': 'cat out.txt; grep -qx 42 out.txt # HIDDEN' },
  },
  submissions: { reference: { summary: 'HIDDEN', files: { 'out.txt': '42\n' } } },
  ...more,
});

/** Each file is given as its text, or as the value to write as YAML. */
export function writeSuite(parent: string, files: Record<string, object | string>) {
  const folder = mkdtempSync(path.join(parent, 'suite-'));
  for (const [name, content] of Object.entries({ 'suite.yaml': { name: 'small' }, ...files })) {
    mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    const isText = typeof content === 'string' || Buffer.isBuffer(content);
    writeFileSync(path.join(folder, name), isText ? content : stringify(content));
  }
  return folder;
}
