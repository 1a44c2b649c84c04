// What this simulation shares with the property test of the deciders alone: its dice, its players' moves and its rules.
const folder = new URL('../../libs/domain/src/mission/simulation/', import.meta.url);

export const [{ Dice }, agents, person, { SIMULATED }, invariants] = await Promise.all(
  ['dice', 'agents', 'person', 'protocols', 'invariants'].map(
    (name) => import(`${folder}${name}.fixture.ts`),
  ),
);
