import type { Json } from '../../engine/data/json.js';
import { brokenFile } from '../../engine/errors/broken-file.js';

export function parseJson(text: string, file: string): Json {
  try {
    return JSON.parse(text);
  } catch (error) {
    const complaint = (error as SyntaxError).message;
    const isToken = isUnexpectedToken(complaint);
    const stated = / at position (\d+)/.exec(complaint)?.[1] ?? text.trimEnd().length;
    const start = isToken ? findUnexpectedToken(text) : Number(stated);
    const fault = isToken ? `Unexpected ${JSON.stringify(text[start])}` : complaint.replace(/( in JSON)? at pos.*/, '');
    const hint = 'Mend the JSON. It allows no comments, single quotes or trailing commas.';
    throw brokenFile({ file, text, start, end: start + 1 }, 'bad-json', `${fault}.`, hint);
  }
}

function isUnexpectedToken(complaint: string): boolean {
  return complaint.endsWith('is not valid JSON');
}

/** V8 gives no position for this one complaint. The token ends the shortest start of the text that draws it too. */
function findUnexpectedToken(text: string): number {
  let [sound, broken] = [0, text.length];
  while (broken - sound > 1) {
    const middle = (sound + broken) >> 1;
    try {
      JSON.parse(text.slice(0, middle));
      sound = middle;
    } catch (error) {
      if (isUnexpectedToken((error as SyntaxError).message)) broken = middle;
      else sound = middle;
    }
  }
  return sound;
}
