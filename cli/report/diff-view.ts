import type { FileChange } from '../../workspace/git/snapshots.js';
import { plural } from '../output/terminal.js';
import { clip, type Html, html } from './html.js';
import type { Diff } from './read-diff.js';

const LONGEST_LINE = 400;
/** The room in characters, for one file and for one attempt. */
const FILE_ROOM = 20_000;
const DIFF_ROOM = 50_000;
/** The markup around a line takes room too. */
const LINE_COST = 40;

export function diffView({ files, shown, missing }: Diff): Html {
  if (missing) return html`<p class="gap">${missing}</p>`;
  let room = DIFF_ROOM;
  const views = shown.map(({ file, lines }) => {
    const floor = Math.max(0, room - FILE_ROOM);
    const fitting: string[] = [];
    for (const line of lines) {
      if (room <= floor) break;
      fitting.push(clip(line, LONGEST_LINE));
      room -= Math.min(line.length, LONGEST_LINE) + LINE_COST;
    }
    const gap = lines.length > fitting.length && `${plural(lines.length - fitting.length, 'more line')} left out.`;
    const unshown = lines.length === 0 && (file.binary ? 'A binary file.' : 'Its lines are not shown.');
    return html`<div class="file">
<div class="file-name"><code>${file.path}</code> <span class="dim">${file.status !== 'modified' && file.status}</span> ${lineCounts([file])}</div>
${fitting.length > 0 && html`<div class="scroll" tabindex="0"><div class="lines">${numbered(fitting)}</div></div>`}
${(gap || unshown) && html`<p class="gap">${gap || unshown}</p>`}</div>`;
  });
  const more = files.length - shown.length;
  return html`${views}${more > 0 && html`<p class="gap">${plural(more, 'more file')} left out.</p>`}`;
}

export function lineCounts(files: readonly FileChange[]): Html {
  const total = (side: 'added' | 'removed'): number => files.reduce((sum, file) => sum + file[side], 0);
  return html`<span class="counts"><span class="good">+${total('added')}</span> <span class="bad">−${total('removed')}</span></span>`;
}

/** A removed line has the number that it had, and any other the number that it has. */
function numbered(lines: readonly string[]): Html[] {
  let [old, now] = [0, 0];
  return lines.map((line) => {
    const hunk = /^@@ -(\d+)\S* \+(\d+)/.exec(line);
    if (hunk) [old, now] = [Number(hunk[1]), Number(hunk[2])];
    if (line.startsWith('+')) return html`<ins data-line="${now++}">${line}</ins>`;
    if (line.startsWith('-')) return html`<del data-line="${old++}">${line}</del>`;
    if (!line.startsWith(' ')) return html`<span class="hunk">${line}</span>`;
    old += 1;
    return html`<span data-line="${now++}">${line}</span>`;
  });
}
