/** Works through the items with at most `lanes` under way. After a failure none is begun, and the rest are awaited. */
export async function mapInLanes<Item, Output>(
  items: readonly Item[],
  lanes: number,
  work: (item: Item, index: number) => Promise<Output>,
): Promise<Output[]> {
  const outputs: Output[] = [];
  const failures: unknown[] = [];
  const queue = items.entries();
  const lane = async (): Promise<void> => {
    for (const [index, item] of queue) {
      if (failures.length > 0) return;
      outputs[index] = await work(item, index);
    }
  };
  await Promise.all(Array.from({ length: lanes }, () => lane().catch((error) => failures.push(error))));
  if (failures.length > 0) throw failures[0];
  return outputs;
}
