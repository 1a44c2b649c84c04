import classes from './agent-face.module.css';

export const ACCENTS = [
  '#6366f1',
  '#0ea5e9',
  '#14b8a6',
  '#22c55e',
  '#eab308',
  '#f97316',
  '#ef4444',
  '#ec4899',
  '#a855f7',
];

export interface Look {
  name: string;
  face?: string | null;
  accent?: string | null;
}

const letters = (text: string) => Array.from(new Intl.Segmenter().segment(text), ({ segment }) => segment);

/** An agent without an accent gets one from its name, so that it is the same everywhere. */
export function accentOf({ name, accent }: Look): string {
  if (accent && /^#[\da-f]{6}$/i.test(accent)) return accent;
  const sum = new TextEncoder()
    .encode(name.toLowerCase())
    .reduce((total, byte) => (total * 31 + byte) % 9973, 0);
  return ACCENTS[sum % ACCENTS.length] ?? '#6366f1';
}

function faceOf({ name, face }: Look): string {
  const shown = face ? letters(face) : name.split(/[\s_-]+/).map((word) => letters(word)[0]?.toUpperCase());
  return shown.slice(0, 2).join('');
}

/** It names the agent, unless `decorative` says that the name stands beside it. */
export function AgentFace({
  agent,
  size = 28,
  decorative,
}: {
  agent: Look;
  size?: number;
  decorative?: boolean;
}) {
  const face = faceOf(agent);
  const scale = /\p{Extended_Pictographic}/u.test(face) ? 0.55 : 0.4;
  return (
    <span
      className={classes.face}
      style={{ '--accent': accentOf(agent), width: size, height: size, fontSize: size * scale }}
      data-face={face}
      {...(decorative
        ? { 'aria-hidden': true }
        : { role: 'img', 'aria-label': agent.name, title: agent.name })}
    />
  );
}

export function AgentFaces({
  agents,
  size = 24,
  most = 5,
}: {
  agents: Look[];
  size?: number;
  most?: number;
}) {
  return (
    <span className={classes.row}>
      {agents.slice(0, most).map((agent, index) => (
        <AgentFace key={index} agent={agent} size={size} />
      ))}
      {agents.length > most && <span className={classes.more}>+{agents.length - most}</span>}
    </span>
  );
}
