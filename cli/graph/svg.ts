import type { Viz } from '@viz-js/viz';
import { FixbookError } from '../../engine/errors/fixbook-error.js';

let graphviz: Promise<Viz> | undefined;

/** Lays DOT out with Graphviz, which is WebAssembly inside the package. Gives the `<svg>` element alone. */
export async function toSvg(dot: string): Promise<string> {
  graphviz ??= import('@viz-js/viz').then(({ instance }) => instance());
  const { output, errors } = (await graphviz).render(dot, { format: 'svg' });
  if (output !== undefined) return output.slice(output.indexOf('<svg')).replace(/<!--.*?-->\n?/gs, '');
  throw new FixbookError('cannot-draw', `Graphviz could not lay the graph out: ${errors.at(-1)?.message}`, {
    hint: 'Try `fixbook graph --format mermaid`.',
  });
}
