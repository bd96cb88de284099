import { isMap, type JsonMap } from '../../engine/data/json.js';
import { unlessItFails } from '../../engine/errors/unless-it-fails.js';

/** A host writes its event at once. One that then keeps stdin open must not be kept waiting. */
const SILENCE_MS = 2000;

/** The JSON object that Claude Code gives a hook on stdin. Anything else reads as an empty one. */
export async function readEvent(): Promise<JsonMap> {
  if (process.stdin.isTTY) return {};
  const chunks: Buffer[] = [];
  await new Promise((done) => {
    const silence = setTimeout(() => process.stdin.destroy(), SILENCE_MS).unref();
    process.stdin.on('data', (chunk: Buffer) => chunks.push(chunk) && silence.refresh());
    for (const ending of ['end', 'close', 'error']) process.stdin.on(ending, done);
  });
  const event: unknown = unlessItFails(() => JSON.parse(Buffer.concat(chunks).toString().trim()));
  return isMap(event) ? event : {};
}
