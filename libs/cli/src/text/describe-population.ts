import type { Persona, SimulatedPoll, SimulatedPopulation } from '#client';
import {
  bar,
  count,
  firstFew,
  hanging,
  indent,
  lines,
  localTime,
  number,
  oneLine,
  section,
  table,
} from './layout.js';

const SHOWN = { personas: 20, answers: 5 };
const FOR_MORE = ' (--all shows them)';

function chartRow(label: string, part: number, whole: number): string[] {
  const share = whole === 0 ? 0 : part / whole;
  return [oneLine(label, 40), bar(share), `${number(part)} (${Math.round(share * 100)}%)`];
}

export function describePopulation({ description, size, seed, segments }: SimulatedPopulation): string {
  const rows = segments.map((one) => [...chartRow(one.name, one.count, size), oneLine(one.description, 60)]);
  return lines(
    `Simulated population: ${count(size, 'made-up persona')}, from seed ${seed}`,
    description !== '' && hanging('Description: ', description),
    section('Segments', [table(rows)]),
  );
}

const traitsOf = ({ traits }: Persona): string =>
  traits.map(({ name, value }) => `${name}: ${value}`).join('; ');

export function describePersonas({ personas }: SimulatedPopulation, all: boolean): string | false {
  const rows = table(personas.map((persona) => [persona.id, persona.segment, traitsOf(persona)])).split('\n');
  return section('Personas', firstFew(rows, all ? Infinity : SHOWN.personas, FOR_MORE));
}

/** Each question has the label too, since a chart is often copied alone. */
function describeQuestion(
  { text, counts, answers, unanswered }: SimulatedPoll['questions'][number],
  { personas, kind }: SimulatedPoll,
  all: boolean,
): string {
  const counted = counts.reduce((sum, option) => sum + option.count, 0);
  const chart = counts.map(({ option, count, segments }) => [
    ...chartRow(option, count, counted),
    segments.length > 1 ? segments.map((one) => `${one.segment} ${one.count}`).join(', ') : '',
  ]);
  const said = answers.map(({ persona, text }) => {
    const segment = personas.find(({ id }) => id === persona)?.segment ?? '';
    return hanging(
      `${persona} (${oneLine(segment)}): `,
      all || kind === 'interview' ? text : oneLine(text, 200),
    );
  });
  const body = lines(
    chart.length > 0 && table(chart),
    ...(all ? said : chart.length > 0 ? [] : firstFew(said, SHOWN.answers, FOR_MORE)),
    unanswered > 0 && `${number(unanswered)} gave no answer that can be counted.`,
  );
  return `Simulated: ${oneLine(text)}\n${indent(body)}`;
}

export function describePoll(poll: SimulatedPoll, all: boolean): string {
  const { id, kind, label, task, askedAt, open, asked, answered, questions } = poll;
  const body = questions.map((question) =>
    open ? `Still being asked: ${oneLine(question.text)}` : describeQuestion(question, poll, all),
  );
  return lines(
    `Simulated ${kind} ${id}${task === null ? '' : `, for task ${task}`}, ${localTime(askedAt)}: ${answered} of ${asked} answered`,
    indent(lines(label, ...body)),
  );
}
