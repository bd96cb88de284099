import { realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { isMap, type Json, type JsonMap, typeName } from '../../engine/data/json.js';
import { textAt } from '../../engine/data/json-path.js';
import { brokenFile } from '../../engine/errors/broken-file.js';
import { unlessItFails } from '../../engine/errors/unless-it-fails.js';
import { JsonText } from '../../plugins/harness/json-text.js';
import { parseJson } from '../../workspace/files/json-format.js';
import { readTextFile } from '../../workspace/files/text-file.js';

export const SETTINGS_FILE = '.claude/settings.json';

/** A project's Claude Code settings, edited as text so that the rest of them stays as it was written. */
export class ClaudeSettings {
  readonly #json: JsonText;
  readonly #data: JsonMap;

  constructor(text: string) {
    const data = parseJson(text, SETTINGS_FILE);
    this.#json = new JsonText(text);
    if (!isMap(data)) throw this.#misshapen([], data, 'a JSON object');
    this.#data = data;
  }

  get text(): string {
    return this.#json.text;
  }

  /** The status line's command. Undefined only when the key is absent. */
  get statusLine(): string | undefined {
    const { statusLine } = this.#data;
    return statusLine === undefined ? undefined : commandOf(statusLine);
  }

  hookCommands(name: string): string[] {
    const { hooks = {} } = this.#data;
    if (!isMap(hooks)) throw this.#misshapen(['hooks'], hooks, 'a JSON object');
    const { [name]: groups = [] } = hooks;
    if (!Array.isArray(groups)) throw this.#misshapen(['hooks', name], groups, 'a list');
    return groups.flatMap((group) => (isMap(group) && Array.isArray(group.hooks) ? group.hooks.map(commandOf) : []));
  }

  addHook(name: string, hook: JsonMap): void {
    this.#json.merge(['hooks'], {});
    this.#json.append(['hooks', name], { hooks: [hook] });
  }

  setStatusLine(entry: JsonMap): void {
    this.#json.merge(['statusLine'], entry);
  }

  #misshapen(place: string[], value: Json, wanted: string): Error {
    const start = this.#json.offsetOf(place);
    const subject = place.length > 0 ? `"${place.join('.')}" is` : 'This file holds';
    const span = { file: SETTINGS_FILE, text: this.text, start, end: start + 1 };
    return brokenFile(span, 'bad-settings', `${subject} ${typeName(value)}.`, `It must be ${wanted}.`);
  }
}

const commandOf = (entry: Json): string => textAt(entry, 'command');

/** In the user's personal settings. One in the project's would take the place of that in their home folder. */
export function hasOwnStatusLine(root: string): boolean {
  const home = process.env.CLAUDE_CONFIG_DIR || join(homedir(), '.claude');
  // Claude Code takes nothing from a file that is missing or broken either.
  return [join(root, '.claude', 'settings.local.json'), join(home, 'settings.json')].some((file) =>
    unlessItFails(() => JSON.parse(readTextFile(realpathSync(file), file)?.text ?? '').statusLine !== undefined),
  );
}
