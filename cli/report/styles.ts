import { COLOURS } from '../graph/drawing.js';

const LOOKS = Object.entries(COLOURS).map(([look, { line }]) => `.node.${look} { --hue: ${line}; }`);

export const STYLES = `
:root { color-scheme: light dark; --page: #f7f8fa; --card: #fff; --well: #f2f4f7; --line: #d9dee5; --ink: #1c2128;
  --dim: #59636e; --link: #1f62c4; --good: #17702f; --bad: #bb2d25; --wait: #835b00; --lift: 0%;
  --mono: ui-monospace, SFMono-Regular, Menlo, Consolas, 'Liberation Mono', monospace; }
@media (prefers-color-scheme: dark) {
  :root { --page: #0f1318; --card: #171c23; --well: #1f252e; --line: #313945; --ink: #e4e8ee; --dim: #9aa5b2;
    --link: #74adf7; --good: #62cc7c; --bad: #ff8a80; --wait: #e5b94e; --lift: 30%; }
}
* { box-sizing: border-box; }
body { margin: 0; background: var(--page); color: var(--ink); font: 15px/1.5 system-ui, sans-serif; overflow-wrap: anywhere; }
main { max-width: 68rem; margin: 0 auto; padding: 2rem clamp(.75rem, 3vw, 2rem) 4rem; }
h1 { margin: 0; font-size: 1.75rem; line-height: 1.25; }
h2 { margin: 2rem 0 .6rem; font-size: 1.1rem; }
h3 { margin: 1rem 0 .3rem; font-size: .75rem; letter-spacing: .05em; text-transform: uppercase; color: var(--dim); }
p, dl, dd { margin: .3rem 0; }
a { color: var(--link); text-decoration: none; }
a:hover { text-decoration: underline; }
code, pre, .facts, .lines, .key, .counts { font-family: var(--mono); font-size: .8rem; }
nav { display: flex; flex-wrap: wrap; gap: .25rem 1.25rem; margin-top: 1rem; }
.good { --tone: var(--good); } .bad { --tone: var(--bad); } .wait { --tone: var(--wait); } .dim { --tone: var(--dim); }
.good, .bad, .wait, .dim { color: var(--tone); }
.text, .said, .message, pre, .facts dd { white-space: pre-wrap; }
.scroll { overflow-x: auto; }
.gap { padding: .4rem 1rem; color: var(--dim); font-style: italic; }
.meta { margin-left: auto; color: var(--dim); font-size: .85rem; }
.badge { display: inline-block; padding: .05rem .6rem; border-radius: 1rem; font-size: .8rem; font-weight: 600;
  text-align: center; background: color-mix(in srgb, var(--tone) 13%, transparent); }
h1 .badge { padding: .15rem .8rem; font-size: 1rem; vertical-align: .25em; }
.card, .list, .figures div, .shares div, .message, .file { background: var(--card); border: 1px solid var(--line); border-radius: 8px; }
.message { margin: 1rem 0; padding: .75rem 1rem; border-left: 4px solid var(--tone); color: var(--ink); }
.message ul { margin: .2rem 0 0; padding-left: 1.2rem; }
.figures, .shares { display: grid; grid-template-columns: repeat(auto-fit, minmax(8.5rem, 1fr)); gap: .6rem; margin: 1rem 0 .6rem; }
.figures div, .shares div { padding: .6rem 1rem; }
.figures dt, .shares dt { color: var(--dim); font-size: .85rem; }
.figures dd, .shares dd { margin: 0; font-size: 1.35rem; font-weight: 600; }

.bars { display: flex; justify-content: safe center; margin: 0; padding: 1rem 1rem 0; list-style: none; font-size: .85rem; }
.bars li { flex: 1 0 auto; min-width: 1.7rem; max-width: 7rem; text-align: center; }
.plot { display: flex; flex-direction: column; justify-content: end; height: 10.5rem; border-bottom: 1px solid var(--dim); }
.plot i { height: calc(var(--share) * 9rem); margin: 0 auto; width: clamp(1.1rem, 60vw / var(--bars), 3.5rem); border-radius: 3px 3px 0 0; background: var(--link); }
.undone i { background: repeating-linear-gradient(135deg, var(--bad) 0 2px, transparent 2px 7px); border: 1px solid var(--bad); border-bottom: 0; }
.plot b, .tick { display: block; padding: 0 .2rem; white-space: nowrap; }
.tick { color: var(--dim); }
.legend { margin: .5rem 1rem .75rem; font-size: .85rem; text-align: center; }

summary { cursor: pointer; }
.list { overflow: hidden; }
.list > details + details { border-top: 1px solid var(--line); }
.list > details > summary { position: relative; display: flex; flex-wrap: wrap; align-items: baseline; gap: .1rem .6rem;
  padding: .6rem 1rem .6rem 2rem; list-style: none; outline-offset: -2px; }
.list > details > summary::-webkit-details-marker { display: none; }
.list > details > summary::before { content: ''; position: absolute; left: .8rem; top: 1.15rem; width: .4rem; height: .4rem;
  border: solid var(--dim); border-width: 0 2px 2px 0; transform: rotate(-45deg); }
.list > details[open] > summary::before { transform: rotate(45deg); }
.list > details > summary:hover, .list > details[open] > summary { background: var(--well); }
summary .badge { min-width: 6.1rem; }
summary .said { flex-basis: 100%; }
.body { padding: 0 clamp(.75rem, 3vw, 2rem) 1rem; }
.trail { font-size: .85rem; }
.prompt { max-height: 18rem; margin: 0; padding: .6rem .8rem; overflow: auto; background: var(--well); border-radius: 6px; }

.file { margin: .5rem 0; overflow: hidden; }
.file-name { display: flex; gap: .6rem; align-items: baseline; padding: .35rem .8rem; background: var(--well); font-size: .85rem; }
.file-name .counts { margin-left: auto; }
.counts, .file-name .dim { white-space: nowrap; }
.lines { width: max-content; min-width: 100%; tab-size: 4; }
.lines > * { display: block; padding-right: 1rem; white-space: pre; text-decoration: none; }
.lines > ::before { content: attr(data-line); display: inline-block; min-width: 3rem; padding-right: .75rem; color: var(--dim); text-align: right; }
.lines ins { background: color-mix(in srgb, var(--good) 15%, transparent); }
.lines del { background: color-mix(in srgb, var(--bad) 15%, transparent); }
.hunk { color: var(--dim); }

.steps { margin: 0; padding: 0; list-style: none; }
.steps li { padding: .45rem 1rem .45rem calc(1rem + var(--depth, 0) * 1.25rem); border-top: 1px solid var(--line); scroll-margin: 3rem; }
.steps li:target { background: color-mix(in srgb, var(--link) 10%, transparent); }
.steps li > :not(.step) { margin-left: 3rem; }
.step { display: flex; flex-wrap: wrap; align-items: baseline; gap: 0 .6rem; }
.key { min-width: 2.4rem; color: var(--dim); }
p.said { padding-left: .6rem; border-left: 2px solid var(--link); }
.facts { display: grid; grid-template-columns: fit-content(40%) 1fr; gap: .1rem 1rem; }
.facts div { display: contents; }
.facts dd { margin: 0; }
.passed, .data > summary { color: var(--dim); }
.held dt { color: var(--good); font-weight: 600; }
.failed dt { color: var(--bad); font-weight: 600; }
.data > summary { width: fit-content; font-size: .8rem; }
.data .facts { padding: .5rem .8rem; background: var(--well); border-radius: 6px; }

table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; white-space: nowrap; }
th, td { padding: .35rem clamp(.5rem, 2vw, 1rem); text-align: right; }
th { color: var(--dim); font-size: .85rem; font-weight: 400; }
td { border-top: 1px solid var(--line); }
tr > :first-child { text-align: left; }

.switch { display: inline-block; margin: .6rem 0 0 1rem; color: var(--dim); font-size: .85rem; cursor: pointer; }
.whole, .unvisited, .playbook:has(.all :checked) .path { display: none; }
.playbook:has(.all :checked) :is(.whole, .unvisited) { display: block; }
.phases { margin: 0 .75rem .75rem; }
.phases .title { flex: 1; }
.opens > div { scroll-margin: 4rem; }
.cluster path { stroke: color-mix(in srgb, white var(--lift), ${COLOURS.phase.line}); }
.drawing { padding: .75rem; }
.drawing svg { display: block; margin: 0 auto; height: auto; max-width: 100%; }
.playbook:has(.zoom :checked) svg { max-width: none; }
.drawing text { fill: var(--ink); font-family: Helvetica, Arial, 'Liberation Sans', sans-serif; }
${LOOKS.join('\n')}
.node :is(path, polygon, ellipse) { stroke: color-mix(in srgb, white var(--lift), var(--hue)); }
.node :is(path, polygon, ellipse):not([fill=none]) { fill: color-mix(in srgb, var(--hue) 16%, var(--card)); }
.node.entry ellipse:not([fill=none]) { fill: var(--dim); }
.node.failed :is(path, polygon) { stroke: var(--bad); stroke-width: 2.5; }
.node.stopped :is(path, polygon) { stroke: var(--wait); stroke-width: 3.5; }
.edge { --hue: var(--dim); }
.edge.error { --hue: var(--bad); }
.whole .edge.rule.taken { --hue: var(--link); }
.whole .edge.taken path { stroke-width: 2; }
.edge path { stroke: var(--hue); }
.edge polygon { stroke: var(--hue); fill: var(--hue); }
.untaken, .edge.taken text[font-style] { opacity: .5; }

@media (max-width: 40rem) {
  .facts { display: block; }
  summary .badge { min-width: 0; }
  .facts dd { margin: 0 0 .2rem 1rem; }
  .steps li > :not(.step) { margin-left: 0; }
  .key { min-width: 0; }
  .attempt .meta { flex-basis: 100%; order: 1; }
}
`;
