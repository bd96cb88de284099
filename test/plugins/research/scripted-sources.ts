import { researchPlugin } from '../../../plugins/research/index.js';
import { act } from '../../support/act.js';
import { serve } from '../../support/loopback.js';
import { repository } from '../../support/project.js';

/** A project whose two sources are one scripted server, under /gh and /se. */
export async function researching(settings, answer = () => ({ json: { items: [] } }), files = {}) {
  const server = await serve(answer);
  const project = repository(files);
  const research = { github_url: `${server.url}/gh`, stack_exchange_url: `${server.url}/se/`, ...settings };
  const search = (queries, more = {}) =>
    act(researchPlugin, 'search', { queries, ...more }, { root: project.root, config: { research } });
  return { project, research, search, requests: server.requests };
}
