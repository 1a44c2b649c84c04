import { plain, type Table } from '../source/blocks.js';
import { runsRightToLeft } from './script.js';

export interface TableDirection {
  /** Its first column stands on the right. */
  turned: boolean;
  /** The side of the page to which each column keeps. Figures keep to the right in any script. */
  sides: Table['align'];
  /** What belongs to the columns, from left to right. */
  asSeen: <Item>(items: Item[]) => Item[];
}

/** A table runs the way of its first cell. */
export function directionOf({ rows, align }: Table): TableDirection {
  const turned = runsRightToLeft(plain(rows[0]?.[0]?.spans ?? []));
  return {
    turned,
    sides: align.map((side) => (turned && side === 'left' ? 'right' : side)),
    asSeen: (items) => (turned ? items.toReversed() : items),
  };
}
