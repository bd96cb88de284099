import { type ASTNode, type Expression, policyOwnerOf, spanOf } from '../expressions/expression.js';
import { expressionsInText } from '../expressions/text.js';
import type { Value } from '../expressions/value.js';
import type { Condition } from '../rules/condition.js';
import type { Job, Playbook, Reference, State, Work } from './playbook.js';

type Part = Value | Condition | undefined;

/** Each playbook that is named in a `policyOf()`. */
export function consultedBy(playbook: Playbook): Reference[] {
  return expressionsOf(playbook).flatMap((expression) =>
    nodesOf(expression.node).flatMap((node) => {
      const name = policyOwnerOf(node);
      return name === undefined ? [] : { name, span: spanOf(expression, node) };
    }),
  );
}

/** Every expression of a playbook, wherever one can stand. */
export function expressionsOf(playbook: Playbook): Expression[] {
  const { vars, conditions, templates, tables, progress, states, invariants } = playbook;
  const parts: Part[] = [
    ...Object.values(vars),
    ...conditions.values(),
    ...[...templates.values()].map(({ value }) => value),
    ...[...tables.values()]
      .flat()
      .flatMap(({ when, then, append }) => [when, ...Object.values({ ...then, ...append })]),
    ...Object.values(progress),
    ...[...states.values()].flatMap(partsOfState),
    ...invariants.map(({ assert }) => assert),
  ];
  return parts.flatMap(expressionsIn);
}

function partsOfState(state: State): Part[] {
  const { rules } = state;
  const effects = [state, ...rules].flatMap(({ set, append, say = [] }) => [
    ...Object.values({ ...set, ...append }),
    ...say.flatMap(({ when, text }) => [when, text]),
  ]);
  return [...partsOfJob(state), ...rules.map(({ when }) => when), ...effects];
}

function partsOfJob({ work, each, retry }: Job): Part[] {
  const retrying = [retry?.times, retry?.until, retry?.feedback, retry?.errors];
  return [...partsOfWork(work), each?.list, each?.until, each?.parallel, ...retrying];
}

function partsOfWork(work: Work): Part[] {
  switch (work.kind) {
    case 'do':
      return [work.with];
    case 'call':
      return [work.with, work.policy, work.in];
    case 'table':
      return [work.item];
    case 'approve':
    case 'ask':
      return [work.question];
    case 'branches':
      return work.branches.flatMap((branch) => [branch.if, ...partsOfJob(branch)]);
    case 'outcome':
      return [work.outputs, work.document];
    case 'steps':
    case 'decide':
      return [];
  }
}

function expressionsIn(part: Part): Expression[] {
  switch (part?.kind) {
    case 'expression':
      return [part.expression];
    case 'text':
      return expressionsInText(part.parts).map(({ expression }) => expression);
    case 'list':
      return part.items.flatMap(expressionsIn);
    case 'map':
      return Object.values(part.entries).flatMap(expressionsIn);
    case 'all':
    case 'any':
      return part.parts.flatMap(expressionsIn);
    case 'not':
      return expressionsIn(part.part);
    case 'leaf':
      return [part.fact, ...expressionsIn(part.value)];
    default:
      return [];
  }
}

export function nodesOf(node: ASTNode): ASTNode[] {
  if (node.op === 'value') return [node];
  const operands = [node.args].flat(3).filter((operand) => typeof operand !== 'string');
  return [node, ...operands.flatMap(nodesOf)];
}
