/**
 * The greatest total weight of a one-to-one pairing of rows with columns. Each row lists its columns of positive weight.
 *
 * This is the Hungarian method by shortest paths. It visits listed pairs only, because a method that gives every turn a
 * label of its own makes thousands of columns, each of which meets few rows.
 */
export function bestAssignmentWeight<Column>(rows: readonly ReadonlyMap<Column, number>[]): number {
  interface Node {
    price: number;
    owner: number;
    /** The row whose search last reached this column, and what that search knows of it. */
    search: number;
    distance: number;
    from: number;
  }
  const newNode = (): Node => ({ price: 0, owner: -1, search: -1, distance: 0, from: -1 });
  const nodes = new Map<Column, Node>();
  const edges = rows.map((row) => {
    // A column of the row's own, worth nothing, stands for leaving it unpaired.
    const weights = new Map<Node, number>([[newNode(), 0]]);
    for (const [column, weight] of row) {
      const node = nodes.get(column) ?? newNode();
      nodes.set(column, node);
      weights.set(node, weight);
    }
    return weights;
  });
  const held: Node[] = [];
  const heldWeight = (row: number): number => edges[row].get(held[row]) ?? 0;

  for (let search = 0; search < rows.length; search++) {
    const frontier: Node[] = [];
    const passed: Node[] = [];
    const expand = (row: number, base: number): void => {
      for (const [node, weight] of edges[row]) {
        const distance = base + node.price - weight;
        if (node.search !== search) frontier.push(node);
        else if (distance >= node.distance) continue;
        node.search = search;
        node.distance = distance;
        node.from = row;
      }
    };
    const takeNearest = (): Node => {
      let best = 0;
      for (let index = 1; index < frontier.length; index++) {
        const lead = frontier[best].distance - frontier[index].distance;
        if (lead > 0 || (lead === 0 && frontier[index].owner < 0)) best = index;
      }
      return frontier.splice(best, 1)[0];
    };

    expand(search, 0);
    let node = takeNearest();
    for (; node.owner >= 0; node = takeNearest()) {
      passed.push(node);
      expand(node.owner, node.distance + heldWeight(node.owner) - node.price);
    }
    for (const taken of passed) taken.price += node.distance - taken.distance;
    for (let row = -1; row !== search;) {
      row = node.owner = node.from;
      [held[row], node] = [node, held[row]];
    }
  }
  return rows.reduce((total, _, row) => total + heldWeight(row), 0);
}
