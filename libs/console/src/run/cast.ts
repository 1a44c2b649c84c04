import { graphql, useLive } from '../api';
import { useScene, type Member } from './scene';

/** A team of up to this many is always shown whole. */
const FEW = 6;

const Speakers = graphql(`
  query Speakers($id: ID!) {
    mission(id: $id) {
      costs(by: agent, first: 200) {
        nodes {
          key
        }
      }
    }
  }
`);

/** Whether a member of a large team has had no part in the run so far, and has none planned. */
export function useStandsBy(): (member: Member) => boolean {
  const { mission, members, lead } = useScene();
  const large = members.length > FEW;
  const { data } = useLive(Speakers, { id: mission?.id ?? '' }, { pause: !mission || !large });
  const cast = new Set([
    lead,
    ...(mission?.tasks.nodes.flatMap(({ worker, verifiers }) => [worker, ...verifiers]) ?? []),
    ...(mission?.liveThreads.map(({ agent }) => agent) ?? []),
    ...(data?.mission?.costs.nodes.map(({ key }) => key) ?? []),
  ]);
  return ({ id }) => large && !(mission && cast.has(id));
}
