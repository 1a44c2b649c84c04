import type { DragEvent } from 'react';

type Kind = 'team' | 'category' | 'pane';

const typeOf = (kind: Kind) => `application/x-musterlog-${kind}`;

/** Whatever can be dragged can also be moved from a menu, for keyboards and phones. */
export const draggable = (kind: Kind, id: string) => ({
  draggable: true,
  onDragStart: ({ dataTransfer }: DragEvent) => dataTransfer.setData(typeOf(kind), id),
});

/** The element has `data-over` while something that it takes is above it. */
export function dropTarget(takers: Partial<Record<Kind, (id: string) => void>>) {
  const offered = ({ dataTransfer }: DragEvent) =>
    (Object.keys(takers) as Kind[]).find((kind) => dataTransfer.types.includes(typeOf(kind)));
  const mark = ({ currentTarget }: DragEvent, over: boolean) =>
    currentTarget.toggleAttribute('data-over', over);
  return {
    onDragOver(event: DragEvent) {
      if (mark(event, offered(event) !== undefined)) event.preventDefault();
    },
    onDragLeave: (event: DragEvent) => void mark(event, false),
    onDrop(event: DragEvent) {
      const kind = offered(event);
      mark(event, false);
      event.preventDefault();
      if (kind) takers[kind]?.(event.dataTransfer.getData(typeOf(kind)));
    },
  };
}
