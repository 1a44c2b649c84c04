import {
  distributionsOf,
  known,
  shorten,
  SIMULATED_NOTE,
  type Distribution,
  type Mission,
  type Notice,
  type Persona,
  type Poll,
  type Question,
  type Seat,
} from '#domain';
import { bullets, numbered, paragraphs, section, untrusted } from './markdown.js';

/** Characters that the quoted answers of one survey share. */
const QUOTES_ROOM = 20_000;

const traitsOf = ({ traits }: Persona): string[] => traits.map(({ name, value }) => `${name}: ${value}`);

export function simulationSections({ world, spec: { population } }: Mission, { role }: Seat): string {
  const asks = role === 'leader' || role === 'worker';
  const segments = population?.segments.map(
    ({ name, weight, description }) => `${name} (weight ${weight})${description && `: ${description}`}`,
  );
  return paragraphs(
    world &&
      section(
        'The simulated environment',
        'The mission has a JSON state, which read_environment shows. It is shared by all agents, and is not in the workspace.',
        role === 'leader' && 'Events may happen in it. They wake you, so you can sleep until the next.',
        world.description,
      ),
    population &&
      asks &&
      section(
        'The simulated population',
        `${population.size} made-up people, whom you can ask with survey_population and interview_persona. Each answer is a model call. ${SIMULATED_NOTE}`,
        population.description,
        bullets(segments ?? []),
      ),
  );
}

const questionText = ({ text, options }: Question): string =>
  options ? `${text}\nOptions: ${options.join(' | ')}` : text;

/** It is told nothing of the mission, which would show it what answer is hoped for. */
export function personaBrief(
  { polls, spec }: Mission,
  { poll: id, id: who }: NonNullable<Seat['persona']>,
): string {
  const poll = known(polls.get(id), id);
  const persona = known(
    poll.personas.find((one) => one.id === who),
    who,
  );
  const { description, segments = [] } = spec.population ?? {};
  const earlier = [...polls.values()].flatMap(({ questions, replies, personas, id: other }) => {
    const reply = replies[who];
    const same = JSON.stringify(personas.find((one) => one.id === who)) === JSON.stringify(persona);
    return poll.kind === 'interview' && other !== id && same && reply
      ? [`${numbered(questions.map(questionText))}\n\nYou said: ${reply}`]
      : [];
  });
  return paragraphs(
    section(
      'Who you are',
      description,
      segments.find(({ name }) => name === persona.segment)?.description,
      bullets([`group: ${persona.segment}`, ...traitsOf(persona)]),
    ),
    section('What you were asked before', ...earlier.slice(-10)),
    section('Questions', numbered(poll.questions.map(questionText))),
    poll.kind === 'survey' &&
      'Answer each on a line that begins with its number. Where there are options, give exactly one, word for word, then a dash and your reason in a sentence.',
  );
}

/** The block that write_document draws. */
function chartOf({ text, counts }: Distribution): string {
  const series = [{ name: 'Simulated personas', values: counts.map(({ count }) => count) }];
  const chart = {
    type: 'bar',
    title: `Simulated: ${shorten(text, 150)}`,
    labels: counts.map(({ option }) => option),
    series,
  };
  return `\`\`\`chart\n${JSON.stringify(chart)}\n\`\`\``;
}

function countsOf({ counts, unanswered }: Distribution): string {
  const all = counts.reduce((sum, { count }) => sum + count, 0);
  const lines = counts.map(({ option, count, segments }) => {
    const parts = segments.map((one) => `${one.segment} ${one.count}`).join(', ');
    return `${option}: ${count} of ${all} (${Math.round((100 * count) / Math.max(1, all))}%; ${parts})`;
  });
  return bullets([...lines, ...(unanswered > 0 ? [`No answer that can be counted: ${unanswered}`] : [])]);
}

function quotesOf({ answers }: Distribution, room: number): string {
  const shown = answers.slice(0, Math.max(1, Math.floor(room / 250)));
  const lines = shown.map(
    ({ persona, text }) =>
      `${persona.id} (${shorten([persona.segment, ...traitsOf(persona)].join('; '), 150)}): ${shorten(text, Math.floor(room / shown.length))}`,
  );
  return paragraphs(
    shown.length < answers.length && `The first ${shown.length} of ${answers.length} answers:`,
    shown.length > 0 && untrusted(bullets(lines)),
  );
}

export function pollResults(poll: Poll): string {
  return section(
    `Simulated ${poll.kind} ${poll.id}, of ${poll.personas.length} persona(s)`,
    `${SIMULATED_NOTE} Say that they are simulated wherever you use them.`,
    ...distributionsOf(poll).map((distribution) =>
      paragraphs(
        `### ${distribution.text}`,
        countsOf(distribution),
        distribution.counts.length > 0 && chartOf(distribution),
        quotesOf(distribution, QUOTES_ROOM / poll.questions.length),
      ),
    ),
  );
}

/** So that a Verifier can tell whether the figures are reported truly. */
export function pollsForVerifier({ polls }: Mission): string {
  const figures = [...polls.values()]
    .slice(-20)
    .flatMap(distributionsOf)
    .map((one) => paragraphs(one.text, countsOf(one)));
  return section(
    'What the simulated population was asked',
    polls.size > 0 && SIMULATED_NOTE,
    polls.size > 0 && untrusted(shorten(paragraphs(...figures), QUOTES_ROOM)),
  );
}

export function simulationNotice(
  mission: Mission,
  notice: Extract<Notice, { kind: 'worldEvent' | 'simulationChanged' | 'pollClosed' }>,
): string {
  if (notice.kind === 'pollClosed') return pollResults(known(mission.polls.get(notice.poll), notice.poll));
  if (notice.kind === 'simulationChanged')
    return `The user has set the simulated ${notice.part === 'world' ? 'environment. Read it again before you act on it' : 'population'}. If you lack its tools, the Workers of tasks that start from now on have them.`;
  return paragraphs(
    `Event in the simulated environment: "${notice.name}". It is now ${new Date().toISOString()}.`,
    notice.data && untrusted(notice.data),
    notice.problem === undefined
      ? 'The state may have changed with it.'
      : `Its changes to the state were not made. ${notice.problem}`,
  );
}
