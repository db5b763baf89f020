// Goes through a tree.

import type { Node } from "./ast.js";

/** A `File`, a list of declarations, statements or defaults, one other node, or `null` if none could be read. */
export type Tree = Node | readonly Node[] | null;

/** The nodes directly inside a node, in the order of the text. */
export function children(node: Node): Node[] {
  const isNode = (value: unknown): value is Node => value instanceof Object && "node" in value;
  return Object.values(node)
    .flat()
    .filter(isNode)
    .sort((a, b) => a.span.start - b.span.start);
}

/** Every node of a tree, each before its children. */
export function* walk(tree: Tree): Generator<Node, void> {
  const pending = [tree ?? []].flat().reverse();
  for (let node = pending.pop(); node; node = pending.pop()) {
    yield node;
    for (const child of children(node).reverse()) pending.push(child);
  }
}
