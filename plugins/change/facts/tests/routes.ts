import { type Form, forms } from '../../../../sdk/index.js';
import type { Suite } from './suite.js';

const { stringIn } = forms;

const VERB = /^(?:get|post|put|patch|delete|head|options)$/i;
/** A path or URL without wildcards, with its last fixed segment. */
const PATH = /^(?:https?:\/\/[\w.:-]+)?(?:\/:?[\w-]+)*\/([\w-]+)(?:\/:\w+)*$/;

/** Whether it gives a server, real or mocked, a handler for a path that only new tests ask for. */
export function isNewRoute(call: Form, old: Suite, fresh: Suite): boolean {
  if (!call.is('call') || !call.first.is('member') || !call.last.is('function')) return false;
  const [, path] = call.parts;
  const segment = path && PATH.exec(stringIn(path) ?? '')?.[1];
  if (!segment || !VERB.test(call.first.last.text)) return false;
  // What stands beside the handler is evaluated at once.
  if (call.parts.slice(1).some(({ head }) => head.some((form) => fresh.isMock(form) || form.is('assign'))))
    return false;
  const mentions = ({ file }: Suite): number =>
    file.all.filter((form) => form.is('literal', 'property') && form.text.split(/[^\w-]/).includes(segment)).length;
  // One that no new test asks for either is there for the code under test.
  return mentions(old) === 0 && mentions(fresh) > 1;
}
