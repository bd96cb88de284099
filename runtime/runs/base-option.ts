// A playbook with `policy_from: base` judges a change, so the change must have no say in how it is loaded.
import type { JsonMap } from '../../engine/data/json.js';
import { textAt } from '../../engine/data/json-path.js';
import { Problems } from '../../engine/errors/problem.js';
import { builtInFolder } from '../../engine/playbook/playbook-folder.js';
import { isPath } from '../../engine/playbook/shelf.js';
import { child } from '../../engine/source/located.js';
import { readText } from '../../engine/source/read-text.js';
import { readYaml } from '../../engine/source/read-yaml.js';
import { type LoadedPlaybook, loadInProject } from '../load-playbook.js';
import type { BasePolicy } from '../project/base-policy.js';
import { filesOf } from '../project/layers/layer-paths.js';

/** It is asked of the built-in playbook, since the change may have put another in its place. */
export function isBuiltInJudge(name: string): boolean {
  const [file] = isPath(name) ? [] : builtInFolder.filesNamed(name);
  return file !== undefined && child(readYaml(file, readText(file), new Problems()), 'policy_from')?.value === 'base';
}

export async function basePolicyOf(root: string, inputs: JsonMap): Promise<BasePolicy> {
  const { BasePolicy } = await import('../project/base-policy.js');
  return BasePolicy.of(root, { since: textAt(inputs, 'since'), commit: textAt(inputs, 'base') });
}

/** The playbook as it is to be run: as the base has it, if it judges a change. */
export async function forBase(loaded: LoadedPlaybook, inputs: JsonMap): Promise<LoadedPlaybook> {
  const { playbook, project, reference, isOfBase } = loaded;
  if (isOfBase || !(playbook.policyFrom === 'base' || isBuiltInJudge(reference))) return loaded;
  const policy = await basePolicyOf(project.root, inputs);
  const load = async (folder: string | null): Promise<LoadedPlaybook> =>
    folder === project.layersAt ? loaded : loadInProject(reference, await project.openAt(project.root, folder));
  const folder = await policy.folder();
  const first = await load(folder);
  // An override may call a playbook by a path that leads out of its layer.
  const strays = folder === project.root && (await policy.differsAt(filesOf(first.playbook)));
  return { ...(strays ? await load(await policy.exported()) : first), isOfBase: true };
}
