import { isBuiltin } from 'node:module';
import type { ProjectNames } from './project-names.js';

const FILE_NAME =
  /\.(?:[cm]?[jt]sx?|json[c5]?|pyi?|go|rs|rb|java|kt|cs|cpp|c|h|php|vue|svelte|astro|s?css|less|html|mdx?|ya?ml|toml|ini|cfg|conf|env|sql|sh|txt|csv|xml|svg|png|jpe?g|pem|graphql|proto)(?::\d+)*$|^\.env\b/i;
const EVERYONES_FILE = /^(?:[jt]sconfig\.json|package\.json|pyproject\.toml|Cargo\.toml|(?:node|next|vue)\.js)$/i;
const HOST = new RegExp(
  [
    /\d+\.\d+\.\d+\.\d+/,
    /^(?:[\da-f]*:){2,}[\da-f]+$/,
    /[a-z][\w.-]*:\d{2,5}$/,
    /\w@[\w-]+[.:][a-z]/,
    /\w\.(?:com|net|org|edu|gov|dev|app|cloud|tech|xyz|internal|intranet|local|localdomain|lan|corp|svc|test|example|invalid)$/,
    /^[a-z\d-]+(?:\.[a-z\d-]+)*\.[a-z]{2}$/,
    /^[a-z\d]+-[a-z\d-]+(?:\.[a-z][a-z\d-]*)+$/,
  ]
    .map((shape) => shape.source)
    .join('|'),
  'i',
);
/** Keys, hashes and ids: long, with digits scattered among the letters. */
const OPAQUE = /^(?=(?:\D*\d+){3})(?=.*[a-z])[\w.+-]{20,}$/i;
const PACKAGE = /^(?:@[a-z\d][\w.-]*\/)?[a-z\d][\w.-]*/;

/** What may be sent of one word: all of it, the package that a path lies in, or nothing. */
export function publicPart(punctuated: string, names: ProjectNames): string {
  const word = punctuated.replace(/[.:!?]+$/, '');
  const inPackage = /node_modules[\\/](?!.*node_modules)(.+)/.exec(word)?.[1];
  if (inPackage) return publicPart(PACKAGE.exec(inPackage.replaceAll('\\', '/'))?.[0] ?? '', names);

  if (holdsAny(word, names.own)) return '';
  if (names.dependencies.has(word) || isBuiltin(word) || EVERYONES_FILE.test(word)) return word;
  if (holdsAny(word, names.incidental) || FILE_NAME.test(word)) return '';
  if (/[\\/]/.test(word)) return isPublicName(word, names) ? word : '';
  return HOST.test(word) || OPAQUE.test(word) ? '' : word;
}

/** `react-dom/client` and the rule `import/no-cycle` only look like paths. */
function isPublicName(word: string, { dependencies, entries }: ProjectNames): boolean {
  if (/^@[a-z\d][a-z\d.-]*\/[a-z\d][a-z\d._-]*$/.test(word)) return true;
  const name = PACKAGE.exec(word)?.[0] ?? '';
  return !entries.has(name) && (dependencies.has(name) || dependencies.has(`eslint-plugin-${name}`));
}

/** `acme-shop` is in `acme_shop.models`, `AcmeShopClient` and `acmeshop`, but `app` is not in `apply`. */
function holdsAny(word: string, names: readonly string[]): boolean {
  const parts = partsOf(word);
  return names.some((name) => {
    // A path alias such as `@components/` is an everyday word anywhere else.
    if (name.endsWith('/')) return word.startsWith(name);
    const wanted = partsOf(name).join('');
    return wanted.length > 1 && parts.some((_part, start) => spells(parts, start, wanted));
  });
}

function spells(parts: readonly string[], start: number, wanted: string): boolean {
  let joined = '';
  for (let end = start; end < parts.length && joined.length < wanted.length; end += 1) joined += parts[end];
  return joined === wanted;
}

function partsOf(text: string): string[] {
  const parts = text.normalize('NFC').match(/\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+|\p{N}+|\p{L}/gu) ?? [];
  return parts.map((part) => part.toLowerCase());
}
