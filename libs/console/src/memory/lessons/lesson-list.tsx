import type { ReactNode } from 'react';
import { useLive, type VariablesOf } from '../../api';
import { Loaded, Pager, Rows, usePages } from '../../ui';
import { useNames } from '../names';
import { ListedLessons } from './documents';
import { LessonRow } from './lesson-row';

/** The filter must not change: give the component a key. */
export function LessonList({
  filter,
  empty,
}: {
  filter: VariablesOf<typeof ListedLessons>;
  empty: ReactNode;
}) {
  const pages = usePages();
  const names = useNames();
  return (
    <Loaded live={useLive(ListedLessons, { ...filter, after: pages.after })}>
      {({ lessons: { nodes, pageInfo } }) => (
        <>
          {nodes.length === 0 && empty}
          <Rows label="Lessons">
            {nodes.map((lesson) => (
              <LessonRow key={lesson.id} lesson={lesson} names={names} />
            ))}
          </Rows>
          <Pager pages={pages} pageInfo={pageInfo} />
        </>
      )}
    </Loaded>
  );
}
