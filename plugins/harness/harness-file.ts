import { documents, isMap, type Json, type JsonMap, own, wording } from '../../sdk/index.js';
import type { HarnessFolder } from './harness-folder.js';
import { JsonText } from './json-text.js';

/** One of the harness's JSON files. One that is missing reads as empty, and a broken one cannot be opened. */
export class HarnessFile {
  readonly path: string;
  readonly data: JsonMap;
  readonly #text: string | null;

  constructor(
    readonly folder: HarnessFolder,
    readonly name: string,
  ) {
    this.path = folder.pathOf(name);
    this.#text = folder.read(name);
    const data = this.#text === null ? {} : documents.parseJson(this.#text, this.path);
    if (!isMap(data)) throw this.fault([], `This file holds ${wording.typeName(data)}.`, 'It must be a JSON object.');
    this.data = data;
  }

  get exists(): boolean {
    return this.#text !== null;
  }

  list(key: string): Json[] {
    const value = own(this.data, key) ?? [];
    if (Array.isArray(value)) return value;
    throw this.fault([key], `"${key}" is ${wording.typeName(value)}.`, 'It must be a list.');
  }

  fault(place: (string | number)[], message: string, hint: string): Error {
    const text = this.#text ?? '';
    const start = new JsonText(text).offsetOf(place);
    return documents.brokenFile({ file: this.path, text, start, end: start + 1 }, 'bad-harness-file', message, hint);
  }

  /** Changes the file atomically. A missing one starts as `empty`. */
  update(empty: JsonMap, edit: (json: JsonText) => void): void {
    const json = new JsonText(this.#text ?? `${JSON.stringify(empty, null, 2)}\n`);
    edit(json);
    if (json.text !== this.#text) this.folder.files.write(this.path, json.text);
  }
}
