import { Registry } from '../../engine/actions/registry.js';
import { Problems, positionOf } from '../../engine/errors/problem.js';
import { spanOf } from '../../engine/expressions/expression.js';
import { expressionsOf, nodesOf } from '../../engine/playbook/consulted.js';
import { Loader } from '../../engine/playbook/loader.js';
import { builtInFolder } from '../../engine/playbook/playbook-folder.js';
import { FolderShelf } from '../../engine/playbook/shelf.js';
import { builtInPlugins } from '../../runtime/project/built-in-plugins.js';

/** The place of each `a ? b : c` in the built-in playbooks and their prompts. One under an anchor counts once. */
export function ternariesOfBuiltIns() {
  const loader = new Loader(new FolderShelf([builtInFolder]), new Problems(), new Registry(builtInPlugins));
  const spans = builtInFolder
    .names()
    .flatMap((name) => expressionsOf(loader.load(name)))
    .flatMap((expression) =>
      nodesOf(expression.node).flatMap((node) => (node.op === '?:' ? spanOf(expression, node) : [])),
    );
  const distinct = new Map(spans.map((span) => [`${span.file}:${span.start}:${span.end}`, span]));
  return [...distinct.values()].map((span) => ({ file: span.file, line: positionOf(span).line }));
}
