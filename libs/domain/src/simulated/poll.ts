import type { Persona } from './population.js';

export const POLL_BOUNDS = { perCycle: 50, personas: 200, questions: 10, reply: 4000 };

export const SIMULATED_NOTE =
  'Simulated: these answers come from a model that played made-up people. They are no evidence of what real people think or do.';

export interface Question {
  text: string;
  /** With none, the answer is free text. */
  options?: string[];
}

export interface PollDefinition {
  id: string;
  kind: 'survey' | 'interview';
  /** The thread that asks, and its task. */
  thread: string;
  task?: string;
  questions: Question[];
  personas: Persona[];
}

export interface Poll extends PollDefinition {
  /** These two are by persona. */
  threads: Partial<Record<string, string>>;
  replies: Partial<Record<string, string | null>>;
  closed?: true;
}

export interface Answer {
  persona: Persona;
  text: string;
  /** Absent where the question has no options, or the text does not clearly name one. */
  option?: string;
}

export interface Distribution extends Question {
  answers: Answer[];
  /** For each option, in all and in each segment. */
  counts: { option: string; count: number; segments: { segment: string; count: number }[] }[];
  /** Personas that gave no answer, or none that can be counted. */
  unanswered: number;
}

/** Answers are numbered lines, however a model decorates the numbers. */
function answerTo(number: number, reply: string): string {
  const [, ...parts] = reply.split(
    /^[\s#*_]*(?:q|question\s*)?(\d{1,2})(?:[.):](?!\d)| [-–](?= ))[*_]*\s*/im,
  );
  const place = parts.findIndex((part, index) => index % 2 === 0 && Number(part) === number);
  return place < 0 ? '' : (parts[place + 1] ?? '').trim();
}

const plain = (text: string): string =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[*_"“”`]/g, '')
    .replace(/[‘’]/g, "'")
    .trim();

/** The option must stand first and apart, so "No idea" is not "No", nor "I would not say yes" "Yes". */
function optionIn(answer: string, options: string[]): string | undefined {
  const lines = plain(answer)
    .split('\n')
    .map((line) => line.replace(/^(answer:|-)\s+/, ''));
  const longestFirst = options.toSorted((a, b) => b.length - a.length);
  const opens =
    (line: string) =>
    (option: string): boolean =>
      line.startsWith(plain(option)) &&
      /^(\s*$|\s*[|:;!(—–。、]|\s+-\s|[.,](?!\d))/.test(line.slice(plain(option).length));
  const named = new Set(lines.flatMap((line) => longestFirst.find(opens(line)) ?? []));
  return named.size === 1 ? [...named][0] : undefined;
}

export function distributionsOf({ questions, personas, replies }: Poll): Distribution[] {
  const segments = [...new Set(personas.map(({ segment }) => segment))].sort();
  return questions.map((question, index) => {
    const { options = [] } = question;
    const answers = personas.flatMap((persona) => {
      const reply = (replies[persona.id] ?? '').trim();
      const numbered = answerTo(index + 1, reply);
      // The only question needs no number. Then "1 - it is bad" may be an option, and a list may be the answer.
      const fits = options.length > 0 ? optionIn(numbered, options) : !answerTo(2, reply) && numbered;
      const text = questions.length > 1 || fits ? numbered : reply;
      return text ? { persona, text, option: optionIn(text, options) } : [];
    });
    const counts = options.map((option) => {
      const chose = answers.filter((answer) => answer.option === option);
      const within = (segment: string): number =>
        chose.filter(({ persona }) => persona.segment === segment).length;
      return {
        option,
        count: chose.length,
        segments: segments.map((segment) => ({ segment, count: within(segment) })),
      };
    });
    const counted = answers.filter(({ option }) => option !== undefined || options.length === 0);
    return { ...question, answers, counts, unanswered: personas.length - counted.length };
  });
}
