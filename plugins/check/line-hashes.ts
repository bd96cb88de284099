// `primaryLocationLineHash`, the one fingerprint by which GitHub's code scanning knows a result again. It must equal
// what GitHub's uploader would compute, or an alert closes and another opens.
import { readFileSync } from 'node:fs';
import { documents, type Files, groupBy, isMap, type JsonMap, jsonIn, mapsIn, valueAt } from '../../sdk/index.js';

const WINDOW = 100;
const BASE = 37n;
const END_OF_FILE = '\uffff';
const LARGEST_BYTES = 64 * 2 ** 20;

/** A polynomial in the UTF-16 units, modulo 2^64. */
function hashOf(window: string): string {
  let hash = 0n;
  for (let at = 0; at < WINDOW; at += 1) hash = BigInt.asUintN(64, hash * BASE + BigInt(window.charCodeAt(at) || 0));
  return hash.toString(16);
}

/** For each line up to `last`: a hash of the hundred characters from its start, less blanks, and which such it is. */
function lineHashes(source: string, last: number): string[] {
  const text = source.replace(/\r\n?/g, '\n').replace(/[ \t]/g, '') + END_OF_FILE;
  const counts = new Map<string, number>();
  let start = 0;
  return text.split('\n', last).map((line) => {
    const hash = hashOf(text.slice(start, start + WINDOW));
    start += line.length + 1;
    counts.set(hash, (counts.get(hash) ?? 0) + 1);
    return `${hash}:${counts.get(hash)}`;
  });
}

/** Null for what is no file of the project. A BOM and bytes that are not UTF-8 are read as the uploader reads them. */
function sourceAt(uri: string, prefix: string, files: Files): string | null {
  try {
    const path = decodeURIComponent(uri);
    const own = path.slice(prefix.length);
    const entry = path.startsWith(prefix) ? files.stat(own) : undefined;
    return entry?.isFile() && entry.size <= LARGEST_BYTES ? readFileSync(files.resolve(own), 'utf8') : null;
  } catch {
    // A report is worth having without one file's hashes.
    return null;
  }
}

/** The SARIF log, with a hash in each result that lacks one and is on a line of a file. Other text stays as it is. */
export function withLineHashes(sarif: string, prefix: string, files: Files): string {
  const log = jsonIn(sarif);
  if (!isMap(log)) return sarif;
  const results = mapsIn(log.runs).flatMap((run) => mapsIn(run.results));
  const at = (result: JsonMap, ...keys: string[]) => valueAt(mapsIn(result.locations)[0], 'physicalLocation', ...keys);
  const lineOf = (result: JsonMap): number => Number(at(result, 'region', 'startLine') ?? 0);
  for (const [uri, inFile] of groupBy(results, (result) => String(at(result, 'artifactLocation', 'uri') ?? ''))) {
    const source = sourceAt(uri, prefix, files);
    if (source === null) continue;
    const last = inFile.reduce((most, result) => Math.max(most, lineOf(result) || 0), 0);
    const hashes = lineHashes(source, last);
    for (const result of inFile) {
      const hash = hashes[lineOf(result) - 1];
      const given = isMap(result.partialFingerprints) ? result.partialFingerprints : {};
      if (hash) Object.assign(result, { partialFingerprints: { primaryLocationLineHash: hash, ...given } });
    }
  }
  return `${documents.printableJson(log)}\n`;
}
