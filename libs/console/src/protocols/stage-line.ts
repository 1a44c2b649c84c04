import type { Protocol } from './documents';

export const stageLine = ({ stages }: Protocol): string =>
  stages.map(({ title }) => title).join(' → ') || 'No fixed stages';
