import type { Readable } from 'node:stream';
import { isMap, type JsonMap, jsonIn } from '../../../sdk/index.js';

const LONGEST_LINE = 2 ** 24;

/** Hands over each line that is a JSON object. Unlike `readline`, it drops an endless line instead of holding it. */
export function onJsonLines(stream: Readable, take: (event: JsonMap) => void): void {
  let line: string | null = '';
  const endLine = (): void => {
    const event = line && jsonIn(line);
    line = '';
    if (isMap(event)) take(event);
  };
  const decoder = new TextDecoder();
  stream.on('data', (chunk: Buffer) => {
    for (const [index, piece] of decoder.decode(chunk, { stream: true }).split('\n').entries()) {
      if (index > 0) endLine();
      line = line === null || line.length + piece.length > LONGEST_LINE ? null : line + piece;
    }
  });
  stream.on('end', endLine);
}
