import type { Json } from '../engine/data/json.js';
import { type Problem, Problems } from '../engine/errors/problem.js';
import { validateLocated } from '../engine/schema/validate.js';
import { child, itemsOf, keySpanOf, type Located, locatedText, toJson } from '../engine/source/located.js';
import { readYaml } from '../engine/source/read-yaml.js';

/** A value in a YAML file that a person wrote. It knows its place, so that all of their mistakes can be shown at once. */
export class YamlValue {
  readonly #node: Located;
  readonly #problems: Problems;

  private constructor(node: Located, problems: Problems) {
    this.#node = node;
    this.#problems = problems;
  }

  /** There is no `top` when the text is not YAML. `problems` gives the mistakes so far. `what` names the file in them. */
  static read(file: string, text: string, schema: object, what: string): { top?: YamlValue; problems(): Problem[] } {
    const problems = new Problems();
    const node = readYaml(file, text, problems);
    if (node) validateLocated(schema, node, problems, what);
    return { top: node && new YamlValue(node, problems), problems: () => problems.list() };
  }

  get json(): Json {
    return toJson(this.#node);
  }

  /** As it was written: `1.10` is a version, and not the number 1.1. */
  get text(): string {
    const { text, start, end } = this.#node.span;
    return locatedText(this.#node) ?? text.slice(start, end);
  }

  /** None, unless it is a list. */
  get items(): YamlValue[] {
    return itemsOf(this.#node).map((node) => new YamlValue(node, this.#problems));
  }

  get(key: string): YamlValue | undefined {
    const node = child(this.#node, key);
    return node && new YamlValue(node, this.#problems);
  }

  /** Adds a problem at this value, or at its key if it is a list or a map. */
  fault(code: string, message: string, hint: string): void {
    const node = this.#node;
    this.#problems.error(typeof node.value === 'object' ? keySpanOf(node) : node.span, code, message, hint);
  }
}
