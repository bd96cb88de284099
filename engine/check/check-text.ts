import type { Span } from '../errors/problem.js';
import { type Expression, spanOf } from '../expressions/expression.js';
import type { ForBlock, IfBlock, TextPart } from '../expressions/text.js';
import { checkBoolean, wrongType } from './operand-types.js';
import type { Presence } from './presence.js';
import { binding, knowing, type Mistake, type Surroundings } from './surroundings.js';
import { ANY, isKnown, itemTypeOf, NUMBER, TEXT, type ValueType, valueTypeOf, wordsFor } from './value-type.js';

/** What a text needs of the playbook around it. */
interface Checker {
  readonly presence: Presence;
  expression(expression: Expression, around: Surroundings): ValueType;
  report(span: () => Span, mistake: Mistake): void;
}

/** Checks each part of a text with what its blocks bind and their tests show. It mirrors `renderText`. */
export class TextCheck {
  constructor(
    private readonly checker: Checker,
    private readonly checkPlain: (text: string, around: Surroundings) => void,
  ) {}

  parts(parts: readonly TextPart[], around: Surroundings): void {
    for (const part of parts) {
      if (typeof part === 'string') this.checkPlain(part, around);
      else if (!('block' in part)) this.checker.expression(part, around);
      else if (part.block === 'if') this.#if(part, around);
      else this.#for(part, around);
    }
  }

  #if({ branches, otherwise }: IfBlock, around: Surroundings): void {
    const { presence } = this.checker;
    let here = around;
    for (const { test, body } of branches) {
      const mistake = checkBoolean(this.checker.expression(test, here));
      if (mistake) this.checker.report(() => spanOf(test), mistake);
      this.parts(body, knowing(here, presence.afterNode(test.node, true)));
      here = knowing(here, presence.afterNode(test.node, false));
    }
    this.parts(otherwise, here);
  }

  #for({ names, over, body, otherwise }: ForBlock, around: Surroundings): void {
    const whole = this.checker.expression(over, around);
    if (isKnown(whole) && whole.kind !== 'list' && whole.kind !== 'map') {
      const mistake = wrongType(`Cannot go through ${wordsFor(whole)}.`, 'Give it a list or a map.');
      this.checker.report(() => spanOf(over), mistake);
    }
    const types = names.length === 1 ? [itemTypeOf(whole)] : entryTypesOf(whole);
    const inside = names.reduce((outer, name, index) => binding(outer, name, types[index] ?? ANY), around);
    this.parts(body, inside);
    this.parts(otherwise, around);
  }
}

function entryTypesOf(whole: ValueType): ValueType[] {
  if (whole.kind === 'map') return [TEXT, valueTypeOf(whole)];
  return [whole.kind === 'list' ? NUMBER : itemTypeOf(whole), itemTypeOf(whole)];
}
