import { type Language, mapValues } from '../../sdk/index.js';
import type { Terms } from './terms-schema.js';

/** The terms with what a language brings. The playbook's own entries come first, and win. */
export function withLanguage(terms: Terms, { name, grammars, policy }: Language): Terms {
  if (!policy) return terms;
  const files = Object.values(grammars).flatMap((extensions) => extensions.map((extension) => `**/*${extension}`));
  const beneath = <Entry>(own: Record<string, Entry> = {}, added: Record<string, NoInfer<Entry>>) => ({
    ...own,
    ...added,
    ...own,
  });
  const markers = (list: 'suppressions' | 'casts' | 'skips' | 'shortcuts'): Terms['casts'] =>
    beneath(
      terms[list],
      mapValues(policy[list] ?? {}, (marker) => ({ ...marker, language: name })),
    );
  return {
    ...terms,
    languages: beneath(terms.languages, { [name]: { files, comments: [], strings: [] } }),
    source_files: beneath(terms.source_files, { [name]: files }),
    test_files: [...terms.test_files, ...(policy.test_files ?? [])],
    suppressions: markers('suppressions'),
    casts: markers('casts'),
    skips: markers('skips'),
    shortcuts: markers('shortcuts'),
  };
}
