import { Node, NodeKind } from 'assemblyscript';

/**
 * Compiles `for (start; test; step) body` as `start; if (test) do body while (step, test)`, which does the same.
 * V8 moves unchanging work, such as the address of a row, out of a loop only if every way through the loop needs it. That
 * holds when the test is at the bottom. With the test at the top, it does that work again on every turn.
 */
export class InvertLoops {
  afterParse({ sources }) {
    for (const { isLibrary, statements } of sources) if (!isLibrary) invertWithin(statements);
  }
}

function invertWithin(parent) {
  for (const [key, child] of Object.entries(parent)) {
    if (!(child instanceof Node || Array.isArray(child))) continue;
    invertWithin(child);
    if (child.kind === NodeKind.For && child.condition && child.incrementor) parent[key] = inverted(child);
  }
}

function inverted({ initializer, condition, incrementor, body, range }) {
  const loop = Node.createDoStatement(body, Node.createCommaExpression([incrementor, condition], range), range);
  const guarded = Node.createIfStatement(condition, loop, null, range);
  return Node.createBlockStatement(initializer ? [initializer, guarded] : [guarded], range);
}
