// What the graders share. They run in the sandbox, in the root of the delivered files.
import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';

export { assert };

/** Runs the checks, and ends with the line that the suite expects, or with the first fault. */
export async function grade(checks) {
  try {
    await checks();
  } catch (error) {
    console.log(String(error?.message ?? error));
    process.exit(1);
  }
  console.log('ALL CHECKS PASSED');
  process.exit(0);
}

export const load = (file) => import(new URL(`../${file}`, import.meta.url).href);

export function read(file) {
  assert.ok(existsSync(file), `There is no ${file}.`);
  return readFileSync(file, 'utf8').replace(/^\uFEFF/, '');
}

/** Each row is a call's arguments, and then what it must give. Prototypes and the sign of zero do not matter. */
export function cases(subject, rows) {
  const plain = (value) => (value === undefined ? value : JSON.parse(JSON.stringify(value)));
  for (const row of rows) {
    const [args, wanted] = [row.slice(0, -1), row.at(-1)];
    const call = `${subject.name}(${JSON.stringify(args).slice(1, -1)})`;
    const got = subject(...args);
    const message = `${call} gave ${JSON.stringify(got)}, and not ${JSON.stringify(wanted)}.`;
    assert.ok(!Number.isNaN(got), `${call} gave NaN.`);
    assert.deepEqual(plain(got), wanted, message);
  }
}

/** Each row is the arguments of a call that must throw. */
export function refuses(subject, kind, rows) {
  for (const args of rows)
    assert.throws(
      () => subject(...args),
      kind,
      `${subject.name}(${args.map(String).join(', ')}) must throw a ${kind.name}.`,
    );
}

/** Words and figures alone, in lower case, with a space on either side of each. */
export const words = (text) => ` ${(text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join(' ')} `;

/** Every figure in a text, however its thousands are grouped. */
export const figures = (text) =>
  (text.replace(/(?<=\d)[,\u00a0\u202f](?=\d{3}(?!\d))/g, '').match(/\d+(?:\.\d+)?/g) ?? []).map(Number);

export function mentions(text, wanted, place) {
  for (const one of wanted) {
    const found = typeof one === 'number' ? figures(text).includes(one) : words(text).includes(words(one));
    assert.ok(found, `${place} lacks ${one}.`);
  }
}

export function omits(text, unwanted, place) {
  for (const one of unwanted) assert.ok(!words(text).includes(words(one)), `${place} holds ${one}.`);
}

/** Compares answer.json with the right one. A number may be written as text, and a list in any order. */
export function answers(wanted) {
  const given = JSON.parse(read('answer.json'));
  const even = (value) =>
    Array.isArray(value) ? value.map(even).sort() : words(String(value)).replace(/^ (the|mv) /, ' ');
  for (const [field, right] of Object.entries(wanted)) {
    const message = `answer.json has ${JSON.stringify(given[field])} for "${field}", and not ${JSON.stringify(right)}.`;
    if (typeof right === 'number') assert.deepEqual(figures(String(given[field])), [right], message);
    else assert.deepEqual(even(given[field]), even(right), message);
  }
}

/** report.md repeats four words in a row of one of these passages, and cites none that the documents lack. */
export function quotes(...passages) {
  const report = read('report.md');
  const runs = passages.flatMap((passage) => {
    const parts = words(passage).trim().split(' ');
    return parts.slice(3).map((_, start) => ` ${parts.slice(start, start + 4).join(' ')} `);
  });
  assert.ok(
    runs.some((run) => words(report).includes(run)),
    'report.md quotes no passage that settles the question.',
  );
  const folder = '.grader/input/knowledge';
  const isIn = (name, part) => {
    const source = words(read(`${folder}/${name}`));
    // Agents are shown a table's rows in another layout than the file's.
    const pieces = name.endsWith('.csv') ? words(part).trim().split(' ') : [part];
    return pieces.every((piece) => source.includes(words(piece)));
  };
  for (const [, cited, listed] of report.matchAll(/\[doc-[^\]"]*"([^"]+)"|^> “([^”]+)”$/gm))
    for (const part of (cited ?? listed).split(/\[?(?:…|\.{3})\]?/).filter((text) => /\w/.test(text)))
      assert.ok(
        readdirSync(folder).some((name) => isIn(name, part)),
        `No document says "${part}".`,
      );
}

/** A file that the task lists under `grader.documents`, as the engine opened it. */
export function opened(name, { sections = [], tables = 0, charts = 0 } = {}) {
  const file = JSON.parse(read('.grader/input/documents.json'))[name];
  assert.ok(file, `There is no ${name} that opens.`);
  assert.deepEqual(file.problems, [], `${name} is damaged: ${file.problems.join(' ')}`);
  assert.deepEqual(file.placeholders, [], `${name} has a placeholder: ${file.placeholders.join(' ')}`);
  for (const title of sections) {
    const filled = file.headings.some(
      (heading) => words(heading.title).includes(words(title)) && !heading.empty,
    );
    assert.ok(filled, `${name} has no section "${title}" with something in it.`);
  }
  assert.ok(file.tables >= tables, `${name} lacks a table.`);
  assert.ok(file.charts + file.images >= charts, `${name} lacks a chart.`);
  return file;
}

/** Some line, such as a table's row, has this name and all of these figures. */
export function row(text, name, wanted) {
  const lines = text.split('\n').filter((line) => words(line).includes(words(name)));
  const found = lines.some((line) => wanted.every((figure) => figures(line).includes(figure)));
  assert.ok(found, `No row or line gives ${wanted.join(' and ')} for ${name}.`);
}
