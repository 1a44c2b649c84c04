import { useEffect, type Dispatch, type SetStateAction } from 'react';
import { useLive } from '../../api';
import { LaterTasks, type Mission, type Task } from '../documents';

interface Props {
  mission: string;
  before: Mission['tasks'];
  index?: number;
  onPages: Dispatch<SetStateAction<Task[][]>>;
}

/** Follows the pages of tasks after `before`. A batch with its merges can have more tasks than one page holds. */
export function LaterPages({ mission, before: { pageInfo }, index = 0, onPages }: Props) {
  const { hasNextPage, endCursor: after } = pageInfo;
  const { data } = useLive(LaterTasks, { id: mission, after }, { pause: !hasNextPage });
  const page = hasNextPage ? data?.mission?.tasks : undefined;
  useEffect(() => {
    onPages((pages) => {
      if (page)
        return pages.toSpliced(
          index,
          1,
          page.nodes.map((task) => ({ ...task, page: after })),
        );
      return pages.length > index ? pages.slice(0, index) : pages;
    });
  }, [after, index, onPages, page]);
  return page && <LaterPages mission={mission} before={page} index={index + 1} onPages={onPages} />;
}
