import { Args, Flags } from '@oclif/core';
import { FixbookError } from '../../engine/errors/fixbook-error.js';
import { suggest } from '../../engine/errors/suggest.js';
import type { RecipeLibrary } from '../../plugins/recipe/library/library.js';
import { rootOf } from '../../runtime/project/project.js';
import { libraryAt, promoteRecipe, recipeNamed, removeRecipe } from '../../runtime/workbench/manage-recipes.js';
import { BaseCommand, commonFlags, type Report } from '../base-command.js';
import { entryOf, formatRecipe, formatRecipes } from '../output/recipe-list.js';
import { indent, plain, shownPath } from '../output/terminal.js';

const VERBS = ['list', 'show', 'remove', 'promote'];

export class Recipes extends BaseCommand {
  static override summary = 'List, show, remove and promote recipes: fixes that are applied with no agent.';
  static override description = [
    "list: the project's recipes, those of the policies that it extends, and those that runs have learned.",
    'show NAME: its file, and how often it has helped and failed.',
    "remove NAME: deletes the learned recipe, and the project's copy of it.",
    'promote NAME: copies it into .fixbook/recipes, for your team to review and commit.',
  ].join('\n');
  static override args = {
    action: Args.string({ description: 'list, show, remove or promote.', default: 'list', ignoreStdin: true }),
    name: Args.string({ description: "A recipe's name, or its id.", ignoreStdin: true }),
  };
  static override flags = {
    as: Flags.string({ helpValue: 'NAME', description: 'With promote: give the copy another name.' }),
    ...commonFlags,
  };

  protected async report(): Promise<Report> {
    const { args, flags } = await this.parse(Recipes);
    const { action, name } = args;
    const root = rootOf({ cwd: flags.directory });
    const library = libraryAt(root);
    const misuse = (message: string, hint = 'See `fixbook recipes --help`.') =>
      new FixbookError('bad-usage', message, { hint });
    if (!VERBS.includes(action)) {
      const isName = library.named(action).length > 0;
      const hint = isName ? `Did you mean \`fixbook recipes show ${action}\`?` : suggest(action, VERBS);
      throw misuse(`recipes has no action "${action}".`, hint);
    }
    if (flags.as !== undefined && action !== 'promote') throw misuse(`recipes ${action} has no use for --as.`);
    if (action === 'list') {
      if (name !== undefined) throw misuse(`recipes list has no use for "${name}".`);
      return this.#list(library);
    }
    if (name === undefined) throw misuse(`recipes ${action} needs <name>.`, '`fixbook recipes` lists them.');
    if (action === 'show') return this.#show(library, name);
    return action === 'remove' ? this.#remove(library, name) : this.#promote(library, name, root, flags.as);
  }

  #list(library: RecipeLibrary): Report {
    const recipes = library.recipes.map((kept) => entryOf(kept, library));
    const unreadable = library.unreadable.map(({ name, origin, path, problem }) => ({ name, origin, path, problem }));
    return { json: { recipes, unreadable }, text: formatRecipes(recipes, unreadable, this.colors) };
  }

  #show(library: RecipeLibrary, name: string): Report {
    const kept = recipeNamed(library, name);
    const entry = entryOf(kept, library);
    return { json: { ...entry, text: kept.text }, text: formatRecipe(entry, kept.text, this.colors) };
  }

  #remove(library: RecipeLibrary, name: string): Report {
    const { removed, left } = removeRecipe(library, name);
    const lines = [
      `Removed:\n${indent(removed.map(shownPath).join('\n'))}`,
      ...left.map((copy) => `${copy.layer} has the same recipe, as ${copy.name}, so it is still used here.`),
    ];
    return { json: { name, removed, left: left.map(({ path }) => path) }, text: plain(lines.join('\n')) };
  }

  #promote(library: RecipeLibrary, name: string, root: string, as: string | undefined): Report {
    const kept = recipeNamed(library, name);
    const promoted = promoteRecipe(library, kept, root, as);
    const path = shownPath(promoted.path);
    const caution =
      promoted.written && kept.origin === 'learned'
        ? 'Its example holds code of the project where it was learned. Read it before you commit or share it.'
        : null;
    const lines = promoted.written
      ? [`Wrote ${path}.`, caution, `After editing it, run \`fixbook test ${promoted.name}\`.`]
      : [`The project has this recipe already, in ${path}.`];
    return { json: { ...promoted, caution }, text: plain(lines.filter(Boolean).join('\n')) };
  }
}
