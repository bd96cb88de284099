import { readStatus } from '../../plugins/toolkit/status-file.js';
import { locateProject } from '../../workspace/git/locate-project.js';
import { readEvent } from './host-event.js';
import { projectOf } from './project-of.js';

/** The counts that the latest reviews left. Before the first there is nothing to say, least of all "0 errors". */
export async function statusLine(directory: string | undefined): Promise<string> {
  const status = readStatus(locateProject(projectOf(await readEvent(), directory)).storeDirectory);
  if (!status) return '';
  const { error, warning, info, hint } = status.totals;
  const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;
  const parts = [
    counted(error, 'error'),
    counted(warning, 'warning'),
    info && `${info} info`,
    hint && counted(hint, 'hint'),
  ];
  return `Python: ${parts.filter(Boolean).join(', ')}`;
}
