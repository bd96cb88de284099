import type { Json } from '../data/json.js';
import { FixbookError } from '../errors/fixbook-error.js';
import { Misuse } from '../expressions/misuse.js';
import { described } from '../expressions/operators.js';
import { render } from '../expressions/render.js';
import { asText } from '../expressions/text-functions.js';
import { branchOf } from '../journal/timeline.js';
import { writtenName } from '../playbook/made-up-names.js';
import type { Retry } from '../playbook/playbook.js';
import { brief } from '../rules/trace.js';
import type { PlaybookScope } from './playbook-scope.js';
import { meets, type Perform, partOf, type Site } from './site.js';
import { failureFacts, type Retried } from './world.js';

/** What the state's `set`, `say` and rules read as `retry`. */
export interface RetryFacts {
  readonly attempt: number;
  /** What was wrong with the last try. Empty when it met `until`. */
  readonly feedback: string;
  readonly spent: boolean;
}

/** Does the work until a try will do, and adds each that did not to `retried`. The second has the key `7[#2]`. */
export async function withRetries(
  retry: Retry,
  site: Site,
  retried: Retried[],
  perform: Perform,
): Promise<{ result: Json; facts: RetryFacts }> {
  const { frame } = site;
  let feedback = '';
  for (let attempt = 1; ; attempt += 1) {
    const { step, scope: outer } = attempt === 1 ? site : partOf(site, `#${attempt}`);
    const isLast = attempt >= timesOf(retry, outer);
    const scope = outer.with({ retry: { attempt, feedback } });
    const { result = null, failure } = await outcomeOf(async () => perform(step, scope));

    if (failure) {
      const isRetried =
        !isLast && retry.errors && (await meets(retry.errors, frame, scope.with({ error: failureFacts(failure) })));
      if (!isRetried) throw failure;
      feedback = failure.message;
    } else {
      const judged = scope.with({ result });
      if (!retry.until || (await meets(retry.until, frame, judged)))
        return { result, facts: { attempt, feedback: '', spent: false } };
      feedback = retry.feedback ? asText(render(retry.feedback, judged) ?? '').trimEnd() : '';
    }
    retried.push({ key: step.key, attempt, feedback: String(brief(feedback)) });
    const isAssumed = !failure && frame.execution.world.isAssuming;
    if (isAssumed || (isLast && retry.goesOn)) return { result, facts: { attempt, feedback, spent: true } };
    if (isLast) throw triesSpent(site, attempt, feedback);
    await frame.countStep(step.state);
  }
}

/** A pause and a breached invariant are never a try's to make up for. */
async function outcomeOf(work: () => Promise<Json>): Promise<{ result?: Json; failure?: FixbookError }> {
  try {
    return { result: await work() };
  } catch (failure) {
    if (failure instanceof FixbookError && failure.code !== 'invariant-violated') return { failure };
    throw failure;
  }
}

function timesOf({ times }: Retry, scope: PlaybookScope): number {
  const count = render(times, scope);
  if (typeof count === 'number' && count >= 1) return Math.floor(count);
  throw new Misuse(`"times" cannot be ${described(count)}.`, 'Give it 1 or more.').at(times.span);
}

function triesSpent({ step }: Site, tries: number, feedback: string): FixbookError {
  const name = [writtenName(step.state), branchOf(step.key)].filter(Boolean).join('.');
  const message = `"${name}" gave no result that would do in ${tries} ${tries === 1 ? 'try' : 'tries'}. ${feedback}`;
  return new FixbookError('tries-spent', message.trimEnd(), {
    hint: 'Raise "times", catch this with "on_error", or take the last result with "spent: go_on".',
  });
}
