import type { DragEvent } from 'react';

type Kind = 'team' | 'category' | 'pane';

const typeOf = (kind: Kind) => `application/x-musterlog-${kind}`;

/** Whatever can be dragged can also be moved from a menu, for keyboards and phones. */
export const draggable = (kind: Kind, id: string) => ({
  draggable: true,
  onDragStart: ({ dataTransfer }: DragEvent) => dataTransfer.setData(typeOf(kind), id),
});

/** The element has `data-over` while something that it takes is above it. */
function target(takes: (offer: DataTransfer) => boolean, take: (offer: DataTransfer) => void) {
  const mark = ({ currentTarget }: DragEvent, over: boolean) =>
    currentTarget.toggleAttribute('data-over', over);
  return {
    onDragOver(event: DragEvent) {
      if (mark(event, takes(event.dataTransfer))) event.preventDefault();
    },
    onDragLeave: (event: DragEvent) => void mark(event, false),
    onDrop(event: DragEvent) {
      mark(event, false);
      if (!takes(event.dataTransfer)) return;
      event.preventDefault();
      take(event.dataTransfer);
    },
  };
}

export function dropTarget(takers: Partial<Record<Kind, (id: string) => void>>) {
  const kindsIn = ({ types }: DataTransfer) =>
    (Object.keys(takers) as Kind[]).filter((kind) => types.includes(typeOf(kind)));
  return target(
    (offer) => kindsIn(offer).length > 0,
    (offer) => kindsIn(offer).forEach((kind) => takers[kind]?.(offer.getData(typeOf(kind)))),
  );
}

/** A browser passes a folder off as a file that cannot be read, so folders are named apart. */
export const fileTarget = (take: (files: File[], folders: string[]) => void) =>
  target(
    ({ types }) => types.includes('Files'),
    ({ files, items }) => {
      const entries = [...items].map((item) => item.webkitGetAsEntry());
      const folders = entries.flatMap((entry) => (entry?.isDirectory ? entry.name : []));
      take(
        [...files].filter(({ name }) => !folders.includes(name)),
        folders,
      );
    },
  );
