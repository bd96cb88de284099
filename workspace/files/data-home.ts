import { homedir } from 'node:os';
import { isAbsolute, join } from 'node:path';

/** fixbook's folder for what belongs to the user and to no one project. */
export function dataHome(): string {
  const data = process.env.XDG_DATA_HOME;
  return join(data && isAbsolute(data) ? data : join(homedir(), '.local', 'share'), 'fixbook');
}
