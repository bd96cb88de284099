import type { JsonMap } from '../../engine/data/json.js';
import { valueAt } from '../../engine/data/json-path.js';
import { Problems, type Span } from '../../engine/errors/problem.js';
import { unlessItFails } from '../../engine/errors/unless-it-fails.js';
import { Loader } from '../../engine/playbook/loader.js';
import type { Playbook } from '../../engine/playbook/playbook.js';
import { phaseSchema, playbookSchema } from '../../engine/playbook/playbook-schema.js';
import { scenarioSchema } from '../../engine/scenario/scenario-schema.js';
import { entriesOf, locatedText } from '../../engine/source/located.js';
import { realPathOf, type Unsaved, withUnsaved } from '../../engine/source/unsaved.js';
import { recipeSchema } from '../../plugins/recipe/recipe-schema.js';
import { configSchemaOf } from '../project/config-schema.js';
import { type Project, shelfOf } from '../project/project.js';
import { CURSOR, type Spot, spotAt, withCursor } from './cursor.js';
import { namesInExpression } from './expression-names.js';
import { joinNames, type Name } from './name.js';
import { withPrivacy } from './privacy.js';
import { type Probe, probeOf } from './probe.js';
import { SchemaPlace } from './schema-names.js';
import type { Subject } from './subject.js';
import { namesInConfig, namesInPlaybook, namesInScenario, namesInType, type Site } from './yaml-names.js';

export interface Answer {
  /** The word at the cursor, which may be empty. */
  readonly word: Span;
  readonly role: 'key' | 'value' | 'expression';
  readonly names: readonly Name[];
}

/** All that can be written at an offset of an open file's text. */
export function namesAt(
  subject: Subject,
  text: string,
  offset: number,
  project: Project,
  unsaved: Unsaved,
): Answer | undefined {
  return new Question(subject, text, offset, project, unsaved).answer();
}

class Question {
  constructor(
    private readonly subject: Subject,
    private readonly text: string,
    private readonly offset: number,
    private readonly project: Project,
    private readonly unsaved: Unsaved,
  ) {}

  answer(): Answer | undefined {
    const { file, kind } = this.subject;
    if (kind === 'text') {
      const probe = probeOf(withCursor(this.text, this.offset), false);
      return probe && this.#inExpression(probe, probe.text, this.offset);
    }
    const spot = spotAt(file, this.text, this.offset);
    if (!spot) return undefined;
    const place = new SchemaPlace(this.#schema()).at(spot.path);
    const value = kind === 'playbook' || kind === 'phase' ? locatedText(spot.node) : undefined;
    const probe = value && probeOf(value, isBareExpression(place));
    if (!probe) return this.#inYaml(spot, place);
    const { text, start, end } = spot.node.span;
    // JSON is YAML, whatever the style of the value that it replaces. A block's last line break is a part of it.
    const rewritten =
      text.slice(0, start) + JSON.stringify(probe.text) + text.slice(text[end - 1] === '\n' ? end - 1 : end);
    return this.#inExpression(probe, rewritten, start);
  }

  #schema(): JsonMap {
    const { kind } = this.subject;
    if (kind === 'config') return configSchemaOf(this.project.registry);
    if (kind === 'types') return {};
    if (kind === 'recipe') return recipeSchema;
    if (kind === 'phase') return { ...phaseSchema, definitions: playbookSchema.definitions ?? {} };
    return kind === 'scenario' ? scenarioSchema : playbookSchema;
  }

  #inExpression(probe: Probe, text: string, changedFrom: number): Answer {
    const names = this.#supposing(text, changedFrom, (load) => {
      const playbook = load(this.subject.whole ?? '');
      return playbook ? withPrivacy(namesInExpression(probe, playbook, this.project.registry), playbook) : [];
    });
    const isName = probe.wants === 'name';
    return { word: this.#word(isName ? /\w/ : /[\w-]/), role: isName ? 'expression' : 'value', names };
  }

  #inYaml(spot: Spot, place: SchemaPlace): Answer {
    const { file, root } = this.subject;
    const word = this.#word(/[\w./@$-]/);
    const written = word.text.slice(word.start, word.end);
    const { text } = spot.root.span;
    // An item of a list looks like a value until its first key has a colon.
    const isNewItem = /- +$/.test(word.text.slice(0, word.start).split('\n').at(-1) ?? '') && place.keys().length > 0;
    const isKey = spot.isKey || isNewItem;
    const names = this.#supposing(written ? text.replace(CURSOR, '') : text, word.start, (load) => {
      const site: Site = {
        ...spot,
        isKey,
        file,
        word: written,
        place,
        project: this.project,
        shelf: shelfOf(root),
        load,
      };
      const own = this.#namesOfItsKind(site);
      const isTaken = ({ name }: Name): boolean => isKey && entriesOf(spot.node).has(name);
      return [...(isKey ? place.keys() : place.values()), ...own].filter((name) => !isTaken(name));
    });
    return { word, role: isKey ? 'key' : 'value', names };
  }

  #namesOfItsKind(site: Site): Name[] {
    switch (this.subject.kind) {
      case 'config':
        return namesInConfig(site);
      case 'scenario':
        return namesInScenario(site);
      case 'types':
        return namesInType(site);
      case 'recipe':
        return [];
      default: {
        const playbook = site.load(this.subject.whole ?? '');
        return withPrivacy(namesInPlaybook(site, playbook), playbook);
      }
    }
  }

  #word(letter: RegExp): Span {
    const text = this.text;
    let [start, end] = [this.offset, this.offset];
    while (letter.test(text.charAt(start - 1))) start -= 1;
    while (letter.test(text.charAt(end))) end += 1;
    return { file: this.subject.file, text, start, end };
  }

  /** Finds names as if the file held `text`, which is as long as the real one but for one stretch at `changedFrom`. */
  #supposing(text: string, changedFrom: number, find: (load: Site['load']) => Name[]): Name[] {
    const { file, root } = this.subject;
    const texts = new Map(this.unsaved).set(realPathOf(file), text);
    const load = (reference: string): Playbook | undefined =>
      unlessItFails(() => {
        const shelf = shelfOf(root);
        return new Loader(shelf, new Problems(), this.project.registry).load(
          shelf.find(reference, file)[0] ?? reference,
        );
      });
    const back = (offset: number): number =>
      offset <= changedFrom ? offset : Math.max(changedFrom, offset + this.text.length - text.length);
    const restored = (span: Span): Span =>
      span.text === text ? { file, text: this.text, start: back(span.start), end: back(span.end) } : span;
    return joinNames(withUnsaved(texts, () => find(load)))
      .filter(({ name }) => !name.includes(CURSOR))
      .map((name) => ({ ...name, places: name.places?.map(restored), source: name.source && restored(name.source) }));
  }
}

function isBareExpression({ schemas, shape }: SchemaPlace): boolean {
  const condition = valueAt(playbookSchema, 'definitions', 'condition');
  return shape.at(-1) === 'fact' || schemas.some((schema) => schema === condition);
}

/** The name that is written at the cursor. A field and a function may share it. */
export function nameWritten({ word: { text, start, end }, names }: Answer): Name | undefined {
  const same = names.filter(({ name }) => name === text.slice(start, end));
  return same.find(({ kind }) => (kind === 'function') === (text[end] === '(')) ?? same[0];
}
