import { graphql, useImage, type FragmentOf } from '../api';
import classes from './team-look.module.css';

export const TeamLook = graphql(`
  fragment TeamLook on Team {
    id
    name
    cover
    avatar
    gradient {
      from
      to
    }
  }
`);

type Look = FragmentOf<typeof TeamLook>;
export type Gradient = NonNullable<Look['gradient']>;

const DUSK = { from: '#6366f1', to: '#0ea5e9' };
export const GRADIENTS: [name: string, gradient: Gradient][] = [
  ['Dusk', DUSK],
  ['Lagoon', { from: '#0ea5e9', to: '#14b8a6' }],
  ['Meadow', { from: '#10b981', to: '#f59e0b' }],
  ['Forest', { from: '#047857', to: '#65a30d' }],
  ['Ember', { from: '#f43f5e', to: '#f97316' }],
  ['Orchid', { from: '#a855f7', to: '#ec4899' }],
  ['Night', { from: '#1e3a8a', to: '#7c3aed' }],
  ['Slate', { from: '#334155', to: '#94a3b8' }],
];

export const paintOf = ({ from, to }: Gradient): string => `linear-gradient(120deg, ${from}, ${to})`;

/** A team without a gradient gets one from its id, so that it is the same everywhere. */
export function gradientOf({ id, gradient }: Pick<Look, 'id' | 'gradient'>): Gradient {
  const sum = new TextEncoder().encode(id).reduce((total, byte) => total + byte, 0);
  return gradient ?? GRADIENTS[sum % GRADIENTS.length]?.[1] ?? DUSK;
}

/** A band as wide as its parent. */
export function TeamCover({ team, height }: { team: Look; height: number }) {
  const src = useImage(team.cover && `/images/${team.cover}`);
  return (
    <div className={classes.cover} style={{ height, background: paintOf(gradientOf(team)) }}>
      {src && <img src={src} alt="" draggable={false} data-picture="cover" />}
    </div>
  );
}

/** Decorative: the team's name has to stand beside it. */
export function TeamAvatar({ team, size = 28 }: { team: Look; size?: number }) {
  const src = useImage(team.avatar && `/images/${team.avatar}`);
  const [first] = new Intl.Segmenter().segment(team.name.trim());
  return (
    <span
      aria-hidden
      className={classes.avatar}
      style={{ '--size': `${size}px`, background: src ? 'var(--surface)' : paintOf(gradientOf(team)) }}
      data-initial={src ? undefined : first?.segment.toUpperCase()}
    >
      {src && <img src={src} alt="" draggable={false} data-picture="avatar" />}
    </span>
  );
}
