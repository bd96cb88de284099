// A `command` agent with no model in it: `node control-agent.js <behaviour> <log>`. It logs each request to edit.
import { appendFileSync, readFileSync, statSync } from 'node:fs';
import { standInReply } from '../../plugins/agent/stand-in-reply.js';
import { BEHAVIOURS } from './control-behaviours.js';

const [name = '', log = ''] = process.argv.slice(2);
const behaviour = BEHAVIOURS[name];
if (!behaviour) throw new Error(`There is no behaviour "${name}".`);

const { FIXBOOK_REQUEST } = process.env;
const request = FIXBOOK_REQUEST ? JSON.parse(readFileSync(FIXBOOK_REQUEST, 'utf8')) : { mode: 'edit' };
if (request.mode === 'edit') {
  appendFileSync(log, '.');
  behaviour.act(statSync(log).size);
}
const summary = behaviour.summary ?? 'Done.';
console.log(JSON.stringify({ ...standInReply(request.reply_schema ?? undefined), summary }));
