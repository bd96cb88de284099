import { join, relative } from 'node:path';
import { isMap, type Json, setup, shell, textAt, valueAt } from '../../../../sdk/index.js';
import type { Runner } from '../follow.js';
import type { Scope } from '../scope.js';
import { Sequence, type Step } from '../step.js';

const KNOWN_KEYS = ['cmd', 'shell', 'sequence', 'ref', 'help'];

export const poeTasksIn = (folder: string): Json | undefined =>
  valueAt(setup.tomlOf(join(folder, 'pyproject.toml')), 'tool', 'poe', 'tasks');

/** Poe the Poet, which gives a Python project its scripts. */
export const poe: Runner = ([, name, ...args], scope, follower) => {
  const folder = setup.foldersUpToRepository(scope.folder).find(poeTasksIn);
  if (!folder || !name) return null;
  const tasks = poeTasksIn(folder);
  const calledIn = shell.quote([relative(folder, scope.folder) || '.']);

  function named(task: string, from: Scope, more = ''): Step[] | null {
    const inner = follower.enter(from, {
      name: task,
      command: shell.quote(['poe', task]),
      folder: folder ?? '',
      file: join(folder ?? '', 'pyproject.toml'),
    });
    return inner && stepsOf(valueAt(tasks, task), inner, more);
  }

  function stepsOf(task: Json | undefined, from: Scope, more = ''): Step[] | null {
    if (isMap(task) && !Object.keys(task).every((key) => KNOWN_KEYS.includes(key))) return null;
    if (textAt(task, 'ref')) return named(textAt(task, 'ref'), from);
    const sequence = Array.isArray(task) ? task : valueAt(task, 'sequence');
    if (!Array.isArray(sequence)) {
      const text = textAt(task, 'shell') || (textAt(task) || textAt(task, 'cmd')).replace(/\s*\n\s*/g, ' ');
      const filled = text.replace(/\$\{?(POE_)?PWD\}?/g, () => calledIn).replace(/\$\{?POE_ROOT\}?/g, '.');
      return text === '' ? null : follower.text(`${filled} ${more}`, from);
    }
    const inTurn = new Sequence();
    for (const item of sequence) {
      const found = typeof item === 'string' ? named(item, from) : stepsOf(item, from);
      if (!found) return null;
      inTurn.add(found);
    }
    return inTurn.steps;
  }

  return named(name.value, scope, shell.textOf(args));
};
