import type { Registry } from '../../engine/actions/registry.js';
import type { Json } from '../../engine/data/json.js';
import { textAt, valueAt } from '../../engine/data/json-path.js';
import { unlessItFails } from '../../engine/errors/unless-it-fails.js';
import type { History } from '../../engine/journal/history.js';
import { parseYaml } from '../../workspace/files/yaml-format.js';

/** Inputs and results may be large, and are read only for the few steps that matter. */
interface Performed {
  readonly input?: Json;
  readonly result?: Json;
}

/** One step makes a patch from a recipe, and a later one applies it like any other. This tells whose it was. */
export class RecipePatches {
  readonly #names = new Map<string, string>();

  static of({ steps }: History, registry: Registry): RecipePatches {
    const patches = new RecipePatches(registry);
    for (const { intent, result } of steps.values())
      if (intent && result) patches.note(intent.action, () => ({ input: intent.input, result: result.result }));
    return patches;
  }

  constructor(private readonly registry: Registry) {}

  note(action: string, read: () => Performed): void {
    const { input, output } = this.registry.actions.get(action) ?? {};
    if (!valueAt(input as Json, 'properties', 'recipe') || !valueAt(output as Json, 'properties', 'patch')) return;
    const step = read();
    const patch = textAt(step.result, 'patch');
    const name = unlessItFails(() => textAt(parseYaml(textAt(step.input, 'recipe') ?? '', ''), 'recipe'));
    if (patch && name) this.#names.set(patch, name);
  }

  /** The name of the recipe whose patch a step was given. */
  behind(step: Performed): string | undefined {
    return this.#names.size > 0 ? this.#names.get(textAt(step.input, 'patch') ?? '') : undefined;
  }
}
