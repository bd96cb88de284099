import { flag, inputOf, text } from '../../engine/actions/fields.js';
import { type Json, type JsonMap, own } from '../../engine/data/json.js';
import { FixbookError } from '../../engine/errors/fixbook-error.js';
import { unlessItFails } from '../../engine/errors/unless-it-fails.js';
import { resumeRun } from '../../runtime/entry-points.js';
import { budgetSchema } from '../../runtime/project/config-schema.js';
import type { RunResult } from '../../runtime/run-result.js';
import type { BudgetLimits } from '../../runtime/runs/budget-limits.js';
import type { Tool } from './tool.js';

const inputSchema = inputOf(
  {
    run: { type: 'string', minLength: 1, description: 'The id of the run, or "last" for the newest.' },
    approve: flag(
      "The user's yes to the run's question. With no question open, their consent to overwrite files that changed since it stopped.",
    ),
    reject: flag("The user's no to the run's question."),
    answer: text("The user's words, for a question that wants more than yes or no."),
    reply: { description: 'Your answer to a manual step: JSON that meets its reply_schema, or { "summary": "..." }.' },
    policy: {
      type: 'object',
      description: 'Policy changes by key, which hold from here on. Only those that the user has agreed to.',
    },
    finish: flag('Keep what is fixed and stop: judge the edits made so far, and ask for no more.'),
    budget: budgetSchema,
  },
  ['run'],
);

/** A pause's own message speaks of the command line. These say the same for a caller that has tools, by its reason. */
const NEXT_STEPS: Record<string, string> = {
  manual: 'Do what the message asks yourself. Then call resume with this run, and with reply if it asks for one.',
  approval: 'Put the question to the user. Then call resume with this run, and approve or reject.',
  question: 'Put the question to the user. Then call resume with this run, and their words as answer.',
  'changed-files': 'Show the user these paths. Only if they agree to lose those changes, call resume with approve.',
  budget: 'Ask the user whether to spend more. If so, call resume with this run and a larger budget.',
};

export function nextStep({ outcome, outputs, run }: RunResult): string | undefined {
  if (outcome !== 'paused' || run === null) return undefined;
  return own(NEXT_STEPS, String(outputs.reason)) ?? 'Once the cause is gone, call resume with this run.';
}

export function resumeTool(root: string): Tool {
  return {
    name: 'resume',
    description: 'Goes on with a run that is paused, or was cancelled or interrupted.',
    inputSchema,
    async call({ run, approve, reject, answer, reply, policy, finish, budget }, watch) {
      if (approve && reject)
        throw new FixbookError('bad-usage', 'A question cannot be both approved and rejected.', { hint: 'Give one.' });
      return resumeRun(String(run), {
        ...watch,
        cwd: root,
        approve: approve ? true : reject ? false : undefined,
        answer: answer as string | undefined,
        reply: decoded(reply),
        policy: policy as JsonMap | undefined,
        finish: finish === true,
        budget: budget as BudgetLimits | undefined,
      });
    },
  };
}

/** Models often send an object as JSON text when its schema names no type. */
function decoded(reply: Json | undefined): Json | undefined {
  const isJson = typeof reply === 'string' && /^\s*[[{]/.test(reply);
  return (isJson && unlessItFails(() => JSON.parse(reply))) || reply;
}
