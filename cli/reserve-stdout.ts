import { Writable } from 'node:stream';

/** Until `release`, only `stream` writes to stdout. Whatever else prints there, as a plugin may, goes to stderr. */
export function reserveStdout(): { stream: Writable; release(): void } {
  const write = process.stdout.write.bind(process.stdout);
  process.stdout.write = process.stderr.write.bind(process.stderr);
  return {
    stream: new Writable({ write: (chunk: Buffer, _encoding, done) => void write(chunk, done) }),
    release() {
      process.stdout.write = write;
    },
  };
}
