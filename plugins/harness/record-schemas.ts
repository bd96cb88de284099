import type { JsonMap } from '../../sdk/index.js';

const text = { type: 'string' };
const texts = { type: 'array', items: text };
const time = { type: 'string', pattern: '^\\d{4}-\\d\\d-\\d\\dT' };
const count = { type: 'integer', minimum: 0 };
const orNull = (type: string): JsonMap => ({ type: [type, 'null'] });

/** Other tools add fields of their own, so every record is open. */
function record(required: JsonMap, optional: JsonMap = {}): JsonMap {
  return { type: 'object', properties: { ...required, ...optional }, required: Object.keys(required) };
}

const slots = (value: JsonMap): JsonMap => ({ build: value, tests: value, lint: value, typecheck: value });
const commands = { ...slots(orNull('string')), custom: texts };
const acceptance = orNull('string');
const verdict = { enum: ['passed', 'failed', 'not_run', 'not_checked'] };
const results = record(slots(verdict), { acceptance: verdict, custom: verdict });
const link = { featureId: text, featureName: text };
const remembered = { id: text, timestamp: time, feature: text, type: { const: 'fix' }, linkedTo: text };

const fix = record(
  {
    id: { type: 'string', pattern: '^fix-.+-\\d{3,}$' },
    name: text,
    description: text,
    linkedTo: record({ ...link, issueNumber: orNull('integer') }),
    type: { const: 'bugfix' },
    status: { enum: ['pending', 'passing', 'escalated'] },
    phase: { enum: ['implementation', 'complete'] },
    verification: record(
      { ...commands, inherited: { type: 'boolean' } },
      { acceptance, notChecked: { ...texts, description: 'What the feature asks for in words, which is never run.' } },
    ),
    attempts: count,
    maxAttempts: count,
    relatedFiles: texts,
    github: record({ issueNumber: orNull('integer'), prNumber: orNull('integer'), branch: orNull('string') }),
    createdAt: time,
    updatedAt: time,
  },
  {
    testSelection: {
      ...record({ command: orNull('string'), pattern: text }),
      description: 'What `verification.tests` is made of, after --verify or --test-pattern.',
    },
  },
);

const attempt = record(
  { attempt: count, timestamp: text, approach: text, filesModified: texts, result: { enum: ['passed', 'failed'] } },
  { filesCreated: texts, errors: texts, verificationResults: results, rootCause: text, prevention: text },
);

const loop = record(
  {
    version: { const: 3 },
    feature: text,
    featureName: text,
    type: { const: 'fix' },
    linkedTo: record(link),
    status: { enum: ['in_progress', 'completed', 'escalated'] },
    attempt: count,
    maxAttempts: count,
    startedAt: time,
    lastAttemptAt: orNull('string'),
    verification: record(commands, { acceptance }),
    history: { type: 'array', items: attempt },
    lastCheckpoint: {},
    escalationRequested: { type: 'boolean' },
  },
  {
    fixbookRun: { ...text, description: 'The run that last began or continued it.' },
    healthCheck: { ...record({ build: verdict, errors: texts }), description: 'The build, before any attempt.' },
    finalCommit: { ...orNull('string'), description: 'Null when the verified fix could not be committed.' },
    escalationReason: text,
    escalatedAt: time,
  },
);

const success = record({ ...remembered, approach: text, files: texts, verificationResults: results, patterns: texts });

const failure = record({
  ...remembered,
  attempt: count,
  approach: text,
  files: texts,
  errors: texts,
  rootCause: text,
  tags: texts,
  prevention: text,
});

/** What the fix playbook writes under .claude-harness/. */
export const harnessRecordSchemas: Record<string, JsonMap> = {
  'harness-fix': { description: 'An entry of `fixes` in features/active.json.', ...fix },
  'harness-loop': { description: 'loops/state.json, while it is about a fix.', ...loop },
  'harness-success': { description: "A fix's entry in memory/procedural/successes.json.", ...success },
  'harness-failure': { description: "A fix's entry in memory/procedural/failures.json.", ...failure },
};
