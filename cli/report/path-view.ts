import { asFixbookError } from '../../engine/errors/fixbook-error.js';
import { type Playbook, withCallees } from '../../engine/playbook/playbook.js';
import { type Diagram, type DiagramPhase, diagramOf } from '../graph/diagram.js';
import { toDot } from '../graph/dot.js';
import { type Drawing, drawingOf, drawingOfPhase, phaseMovesOf } from '../graph/drawing.js';
import { toSvg } from '../graph/svg.js';
import { plural } from '../output/terminal.js';
import { anchorOf } from './decisions-view.js';
import { Html, html } from './html.js';
import { isUncaught, marksOf } from './path-marks.js';
import type { Visit } from './visits.js';

/** Beyond this, a drawing is slow to lay out and no help to read. */
const MOST_STATES = 150;

/** For each playbook that ran: the states that it passed, and on request all of them. Each phase opens by itself. */
export async function pathView(
  top: Playbook,
  visits: readonly Visit[],
  shown: ReadonlySet<Visit>,
  leftOut: string[],
): Promise<Html> {
  const views: Html[] = [];
  for (const [index, playbook] of withCallees(top).entries()) {
    const own = visits.filter((visit) => visit.playbook === playbook.name);
    if (own.length === 0 && playbook !== top) continue;
    const whole = diagramOf(playbook);
    const anchorOfPhase = (name: string): string => `phase-${index}-${name}`;
    const marks = marksOf(playbook, whole, own, {
      visit: (visit) => (shown.has(visit) ? `#${anchorOf(visit)}` : undefined),
      phase: (name) => `#${anchorOfPhase(name)}`,
    });
    const isTaken = (phase: DiagramPhase): boolean => phaseMovesOf([phase]).some((move) => marks.move(move));
    const taken: Diagram = {
      ...whole,
      finally: own.some((visit) => isUncaught(visit, playbook)) ? whole.finally : null,
      phases: whole.phases.map((phase) => (isTaken(phase) ? phase : { ...phase, on_error: null })),
      states: whole.states.filter(({ name }) => marks.state(name)),
      moves: whole.moves.filter((move) => marks.move(move) && marks.state(move.to)),
    };
    const draw = async (drawing: Drawing, part: string, phase?: string): Promise<Html> => {
      try {
        if (drawing.nodes.length > MOST_STATES) throw new Error(`It has more than ${MOST_STATES} states.`);
        const svg = await toSvg(toDot(drawing, { ...marks, id: `${part}-${index}${phase ? `-${phase}-` : ''}` }));
        return html`<div class="scroll drawing ${part}" tabindex="0">${new Html(svg)}</div>`;
      } catch (error) {
        const subject = phase ? `the phase ${phase} of ${playbook.name}` : playbook.name;
        leftOut.push(`The ${part} graph of ${subject}. ${asFixbookError(error).message}`);
        return html`<p class="gap ${part}">This graph is left out.</p>`;
      }
    };
    const hasMore =
      taken.moves.length < whole.moves.length ||
      taken.states.length < whole.states.length ||
      phaseMovesOf(taken.phases).length < phaseMovesOf(whole.phases).length;

    const phases: Html[] = [];
    for (const { name, description } of whole.phases) {
      const countIn = ({ states }: Diagram): number => states.filter(({ phase }) => phase === name).length;
      const [passed, all] = [countIn(taken), countIn(whole)];
      if (all === 0) continue;
      phases.push(html`<details class="opens${passed === 0 && ' unvisited'}"><summary>
<span class="title"><b>${name}</b> <span class="dim">${description}</span></span><span class="meta">${passed} of ${plural(all, 'state')}</span></summary>
<div id="${anchorOfPhase(name)}">${passed > 0 && (await draw(drawingOfPhase(taken, name), 'path', name))}${hasMore && (await draw(drawingOfPhase(whole, name), 'whole', name))}</div></details>`);
    }
    const runs = own.filter(({ key }) => /\/1$/.test(key)).length;
    views.push(html`<details class="playbook"${playbook === top && html` open`}><summary>
<span class="title"><b>${playbook.name}</b></span><span class="meta">${runs > 0 && `${plural(runs, 'call')} · `}${taken.states.length} of ${plural(whole.states.length, 'state')}</span></summary>
${hasMore && html`<label class="switch all"><input type="checkbox"> Show what was not taken</label>`}
<label class="switch zoom"><input type="checkbox"> Full size</label>
${await draw(drawingOf(taken, []), 'path')}${hasMore && (await draw(drawingOf(whole, []), 'whole'))}
${phases.length > 0 && html`<div class="list phases">${phases}</div>`}</details>`);
  }
  return html`<div class="list">${views}</div>`;
}
