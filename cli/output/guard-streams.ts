import { writeFileSync } from 'node:fs';
import { Socket } from 'node:net';
import { systemCode } from '../../engine/errors/fixbook-error.js';

/** A reader that has gone, as after `| head`, has had all that it wants. */
const READER_GONE = ['EPIPE', 'EIO'];

/** Output that cannot be written never ends a run half-way. If results were lost, the command says so and exits 2. */
export function guardStreams(): void {
  const { stdout, stderr } = process;
  stderr.on('error', () => {});
  let failure: Error | undefined;
  const note = (error: unknown): void => {
    if (!READER_GONE.includes(systemCode(error) ?? '')) failure ??= error as Error;
  };
  // oclif's own listener throws.
  stdout.removeAllListeners('error').on('error', note);
  // Node's writer for files drops the rest of a partial write without a word, and reports a failure too late for `exit`.
  if (!(stdout instanceof Socket)) {
    process.stdout._write = (chunk: Buffer, _encoding, done) => {
      try {
        writeFileSync(process.stdout.fd, chunk);
      } catch (error) {
        note(error);
      }
      done();
    };
  }
  process.on('exit', () => {
    if (!failure) return;
    stderr.write(`error: Standard output could not be written: ${failure.message}\n`);
    stderr.write('hint: Make room, or send it elsewhere. The command itself was carried out.\n');
    process.exitCode = 2;
  });
}
