import { Registry } from '../../engine/actions/registry.js';
import { asFixbookError } from '../../engine/errors/fixbook-error.js';
import { Problems } from '../../engine/errors/problem.js';
import type { History } from '../../engine/journal/history.js';
import type { Playbook } from '../../engine/playbook/playbook.js';
import { builtInPlugins } from '../../runtime/project/built-in-plugins.js';
import { readProject } from '../../runtime/project/open-project.js';
import { recordedPlaybook } from '../../runtime/runs/recording.js';
import type { StoredRun } from '../../runtime/runs/run-store.js';
import { attemptsOf } from './attempts.js';
import { attemptsView } from './attempts-view.js';
import { chartsView } from './chart-view.js';
import { anchorOf, decisionsView, type LinkTo } from './decisions-view.js';
import { ends, Html, html } from './html.js';
import { overview, spendingView, standingOf } from './overview.js';
import { pathView } from './path-view.js';
import { stagesOf } from './stages.js';
import { STYLES } from './styles.js';
import { visitsOf } from './visits.js';

const MOST_STEPS = 900;

/** The page for a run, and what `--json` says of it. */
export async function reportOn(run: StoredRun): Promise<{ page: string; summary: object }> {
  const leftOut: string[] = [];
  const history = run.history();
  const standing = standingOf(history, run.state().status);
  const { status, outcome } = standing;
  const { playbook, registry } = await recall(run, history, leftOut);
  const visits = visitsOf(history);
  const stages = stagesOf(visits);
  const attempts = await attemptsOf({ run, history, registry, visits, stages }, leftOut);

  const shown = new Set(ends(visits, MOST_STEPS));
  if (shown.size < visits.length) {
    leftOut.push(
      `${visits.length - shown.size} of the steps in the middle. \`fixbook explain ${run.id} --steps\` has them all.`,
    );
  }
  const linkTo: LinkTo = (visit, label) =>
    visit && shown.has(visit) ? html`<a href="#${anchorOf(visit)}">${label}</a>` : html`${label}`;

  const charts = chartsView(stages, attempts, leftOut);
  const sections = Object.entries({
    Attempts: attempts.length > 0 && attemptsView(attempts, { axis: stages.axis, status, linkTo }),
    'Path taken': playbook && (await pathView(playbook, visits, shown, leftOut)),
    Decisions: visits.length > 0 && decisionsView(stages, shown),
    'Time and cost': spendingView(visits),
  })
    .filter(([, view]) => view)
    .map(([title, view]) => ({ title, view, id: title.toLowerCase().replaceAll(' ', '-') }));

  const page = html`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${history.start.playbook}: ${status === 'finished' ? outcome : status} · run ${run.id}</title>
<style>${new Html(STYLES)}</style></head>
<body><main>${overview(history, standing, visits.length)}
${leftOut.length > 0 && html`<aside class="message wait"><b>Left out of this page</b><ul>${leftOut.map((line) => html`<li>${line}</li>`)}</ul></aside>`}
<nav>${sections.map(({ id, title }) => html`<a href="#${id}">${title}</a>`)}</nav>
${charts}${sections.map(({ id, title, view }) => html`<section id="${id}"><h2>${title}</h2>${view}</section>`)}
</main></body></html>
`;
  const summary = {
    playbook: history.start.playbook,
    status,
    outcome,
    spent: history.spent,
    attempts: attempts.map(({ write, action, recipe, fate, diff }) => ({
      key: write.key,
      action,
      recipe,
      fate,
      files: diff.missing ? null : diff.files.map(({ path }) => path),
    })),
    left_out: leftOut,
  };
  return { page: page.markup, summary };
}

/** The project may have changed since the run, and that must cost the page no more than its graphs. */
async function recall(
  run: StoredRun,
  history: History,
  leftOut: string[],
): Promise<{ playbook?: Playbook; registry: Registry }> {
  try {
    const project = await readProject({ cwd: run.root }, new Problems());
    return { playbook: recordedPlaybook(run, history, project), registry: project.registry };
  } catch (error) {
    leftOut.push(`The graphs, since the run's playbook cannot be loaded. ${asFixbookError(error).message}`);
    return { registry: new Registry(builtInPlugins) };
  }
}
