import { Writable } from 'node:stream';

/** Gives the only way left to write to stdout. Whatever else prints there, as a project's plugin may, goes to stderr. */
export function reserveStdout(): Writable {
  const write = process.stdout.write.bind(process.stdout);
  process.stdout.write = process.stderr.write.bind(process.stderr);
  return new Writable({ write: (chunk: Buffer, _encoding, done) => void write(chunk, done) });
}
