import type { JsonMap } from '../../sdk/index.js';

const text = { type: 'string', minLength: 1 };
const listOf = (items: JsonMap, minItems = 0): JsonMap => ({ type: 'array', items, minItems });
const strategy = { enum: ['REVERT', 'ADAPT', 'VERSION', 'MEDIATE'] };
const decisionId = { type: 'string', pattern: '^D\\d{3,}$' };

/** Other tools add fields of their own, so every part is open. */
function part(required: JsonMap, optional: JsonMap = {}): JsonMap {
  return { type: 'object', properties: { ...required, ...optional }, required: Object.keys(required) };
}

const service = part({ name: text, version: { type: 'string' }, assertion: text });

const conflict = part({
  type: { enum: ['CONTRACT', 'PAYLOAD', 'BEHAVIOR', 'TIMING', 'STATE', 'VERSION'] },
  service_a: service,
  service_b: service,
  divergence_point: text,
  contract_reference: text,
  discovered_by: text,
});

const counterfactual = part(
  { strategy, impact: text, blast_radius: { type: 'integer', minimum: 0 }, risk: { enum: ['low', 'medium', 'high'] } },
  { assumption: text, evidence: text, if_wrong: text },
);

const analysis = part(
  {
    ground_truth: text,
    conforming_service: { enum: ['A', 'B', 'both', 'neither', 'both-different-versions'] },
    root_cause: text,
    counterfactuals: listOf(counterfactual, 2),
  },
  { deltas: listOf(text) },
);

const evidence = part({
  type: { enum: ['contract', 'eval-output', 'service-log', 'commit-history', 'decision-record'] },
  reference: text,
  finding: text,
});

const resolution = part(
  {
    chosen_strategy: strategy,
    justification: text,
    evidence: listOf(evidence, 1),
    changes_required: listOf(part({ service: text, change: text, files: listOf(text) })),
    affected_services: listOf(text, 2),
    migration_needed: { type: 'boolean' },
    migration_plan: { type: ['string', 'null'] },
  },
  { rule: text, edge_cases: listOf(text), obligations: { type: 'object' } },
);

const brainRecord = part({
  decision_id: decisionId,
  path: text,
  commit_message: text,
  tags: listOf(text),
  related_decisions: listOf(decisionId),
});

export const conflictResolutionSchema: JsonMap = {
  description: 'The block in a decision record that says how a conflict between services was resolved.',
  ...part({
    conflict_resolution: part({
      id: { type: 'string', pattern: '^CR-.+-\\d+$' },
      timestamp: { type: 'string', pattern: '^\\d{4}-\\d\\d-\\d\\dT' },
      conflict,
      analysis,
      resolution,
      brain_record: brainRecord,
    }),
  }),
};
