import { asFixbookError } from '../../engine/errors/fixbook-error.js';
import { type Playbook, withCallees } from '../../engine/playbook/playbook.js';
import { type Diagram, diagramOf, type Move } from '../graph/diagram.js';
import { type Mark, type Overlay, toDot } from '../graph/dot.js';
import { toSvg } from '../graph/svg.js';
import { plural } from '../output/terminal.js';
import { anchorOf } from './decisions-view.js';
import { Html, html } from './html.js';
import type { Visit } from './visits.js';

/** Beyond this, a drawing is slow to lay out and no help to read. */
const MOST_STATES = 150;

/** For each playbook that ran: the states that it passed, and on request all of them. */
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
    const marks = marksOf(whole, own, shown);
    const taken = {
      ...whole,
      finally: own.some((visit) => isUncaught(visit, playbook)) ? whole.finally : null,
      states: whole.states.filter(({ name }) => marks.state(name)),
      moves: whole.moves.filter(marks.move),
    };
    const draw = async (diagram: Diagram, part: string): Promise<Html> => {
      try {
        if (diagram.states.length > MOST_STATES) throw new Error(`It has more than ${MOST_STATES} states.`);
        const svg = await toSvg(toDot(diagram, { ...marks, id: `${part}-${index}` }));
        return html`<div class="scroll drawing ${part}" tabindex="0">${new Html(svg)}</div>`;
      } catch (error) {
        leftOut.push(`The ${part} graph of ${playbook.name}. ${asFixbookError(error).message}`);
        return html`<p class="gap ${part}">This graph is left out.</p>`;
      }
    };
    const hasMore = taken.moves.length < whole.moves.length || taken.states.length < whole.states.length;
    const runs = own.filter(({ key }) => /\/1$/.test(key)).length;
    views.push(html`<details class="playbook"${playbook === top && html` open`}><summary>
<span class="title"><b>${playbook.name}</b></span><span class="meta">${runs > 0 && `${plural(runs, 'call')} · `}${taken.states.length} of ${plural(whole.states.length, 'state')}</span></summary>
${hasMore && html`<label class="switch all"><input type="checkbox"> Show what was not taken</label>`}
<label class="switch zoom"><input type="checkbox"> Full size</label>
${await draw(taken, 'path')}${hasMore && (await draw(whole, 'whole'))}</details>`);
  }
  return html`<div class="list">${views}</div>`;
}

function isUncaught({ decision }: Visit, { states }: Playbook): boolean {
  return decision?.error !== undefined && decision.to !== states.get(decision.state)?.onError?.name;
}

function marksOf({ start }: Diagram, visits: readonly Visit[], shown: ReadonlySet<Visit>): Omit<Overlay, 'id'> {
  const states = new Map<string, Mark>();
  const moves = new Map<string, Mark>();
  const keyOf = ({ from, to, rule }: Move): string => [from, to, rule].join(' ');
  /** For each run of the playbook, the state that it has entered and not left. */
  const inside = new Map<string, string | undefined>(visits.length === 0 ? [['', start]] : []);
  for (const visit of visits) {
    const { key, state, decision } = visit;
    const { count = 0, link, tag } = states.get(state) ?? {};
    states.set(state, {
      count: count + 1,
      link: link ?? (shown.has(visit) ? `#${anchorOf(visit)}` : undefined),
      tag: decision?.error ? 'failed' : tag,
    });
    inside.set(key.replace(/\d+$/, ''), decision ? decision.to : state);
    if (!decision?.to) continue;
    const move = keyOf({ from: state, to: decision.to, rule: decision.rule ?? null });
    moves.set(move, { count: (moves.get(move)?.count ?? 0) + 1 });
  }
  for (const state of inside.values()) if (state) states.set(state, { count: 1, ...states.get(state), tag: 'stopped' });
  return { state: (name) => states.get(name), move: (move) => moves.get(keyOf(move)) };
}
