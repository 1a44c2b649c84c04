import { useEffect } from 'react';
import { createKeptStore, graphql, newKey, useLive } from '../../api';
import { useUploads, type Shelf } from '../../knowledge/uploads';

const NextFiles = graphql(`
  query NextFiles($mission: ID!) {
    mission(id: $mission) {
      id
    }
    knowledge(mission: $mission, first: 500) {
      nodes {
        name
      }
    }
  }
`);

/** Files are uploaded under the key that the next run will start with. The first of them tells the mission's id. */
export interface NextStart {
  key: string;
  mission?: string;
}

export const nextStart = createKeptStore<NextStart>('next-start', { key: newKey() });
export const renewStart = (): void => nextStart.set({ key: newKey() });

export function useNextShelf(): Shelf {
  const { key, mission } = nextStart.useValue();
  return {
    to: { start: key },
    owner: mission === undefined ? undefined : { mission },
    onStored: (id) => nextStart.get().key === key && nextStart.set({ key, mission: id }),
  };
}

/** The next run must not start while `uploading`, or it would plan without those files. */
export function useNextFiles(): { names: string[]; uploading: boolean } {
  const { mission } = nextStart.useValue();
  const uploading = useUploads(useNextShelf()).some(({ problem }) => !problem);
  const { data } = useLive(NextFiles, { mission: mission ?? '' }, { pause: !mission });
  // A copy of this tab may have used the key.
  const spent = mission !== undefined && data?.mission?.id === mission;
  useEffect(() => {
    if (spent) renewStart();
  }, [spent]);
  return { uploading, names: (mission ? data?.knowledge.nodes.map(({ name }) => name) : undefined) ?? [] };
}
