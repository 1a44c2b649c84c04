/** `Array.fromAsync`, which Node 20 lacks. Programs that import the client may run on it. */
export async function allOf<Item>(source: AsyncIterable<Item>): Promise<Item[]> {
  const items: Item[] = [];
  for await (const item of source) items.push(item);
  return items;
}
