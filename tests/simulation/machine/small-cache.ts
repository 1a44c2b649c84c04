import { LRUCache as FullSized } from 'lru-cache';
import { currentWorld } from './virtual-globals.ts';

/** One mission would never fill the product's caches. In some runs these are so small that they keep losing entries. */
export class LRUCache extends FullSized {
  constructor(options) {
    super({ ...options, max: currentWorld()?.cacheEntries ?? options.max });
  }
}
