import { type ActionContext, Files, FixbookError, groupBy, readSource, type SourceLines } from '../../sdk/index.js';
import { type Located, listingsOf } from './listings.js';
import type { Listing, ListingLimits, Place, Reach, Scope } from './schemas.js';
import { type Extent, extentsIn } from './scope-text.js';

/** A scope whose source is null where an earlier one has given it. */
export type SharedScope = Omit<Scope, 'source'> & { source: string | null };

export const NO_TEXT: Scope = { kind: 'line', name: null, start_line: 0, end_line: 0, source: '', degraded: true };

/** The scope of each place. The source of a module, or of a scope over `longestRepeat` lines, is given only once. */
export async function scopePlaces(
  context: ActionContext,
  places: readonly Place[],
  reach: Reach,
  longestRepeat: number,
): Promise<SharedScope[]> {
  const scopes = new Map<Place, SharedScope>();
  for await (const inText of locate(context, places, reach)) {
    const given = new Set<string>();
    for (const { place, text, extent } of inText) {
      const { kind, name, start_line, end_line, degraded } = extent;
      const isGivenOnce = kind === 'module' || end_line - start_line >= longestRepeat;
      const identity = isGivenOnce ? `${kind} ${start_line} ${end_line}` : undefined;
      const source = identity && given.has(identity) ? null : sourceOf(text, extent);
      if (identity) given.add(identity);
      scopes.set(place, { kind, name, start_line, end_line, source, degraded });
    }
  }
  return places.map((place) => scopes.get(place) ?? NO_TEXT);
}

/** The scope of each place, with listings in place of their sources. */
export async function listPlaces(
  context: ActionContext,
  places: readonly Place[],
  reach: Reach,
  limits: ListingLimits,
): Promise<{ scopes: SharedScope[]; listings: Listing[] }> {
  const found = new Map<Place, Located>();
  for await (const inText of locate(context, places, reach)) for (const one of inText) found.set(one.place, one);
  const located = places.flatMap((place) => found.get(place) ?? []);
  return {
    scopes: places.map((place) => ({ ...NO_TEXT, ...found.get(place)?.extent, source: null })),
    listings: listingsOf(located, limits),
  };
}

/** The places of each file or cell that can be read, one text at a time. */
async function* locate(
  { root, provided }: ActionContext,
  places: readonly Place[],
  reach: Reach,
): AsyncGenerator<Located[]> {
  for (const [path, inFile] of groupBy(places, ({ path }) => path)) {
    const file = sourceInside(root, path);
    for (const [cell, inText] of groupBy(inFile, ({ cell }) => cell)) {
      const text = file?.(cell);
      if (!text) continue;
      const extents = await extentsIn(text.lines, inText, reach, provided.languages);
      yield extents.map((extent, index) => ({ place: inText[index] as Place, text, extent }));
    }
  }
}

function sourceOf({ whole, lines }: SourceLines, { kind, start_line, end_line }: Extent): string {
  return kind === 'module' ? whole : `${lines.slice(start_line - 1, end_line).join('\n')}\n`;
}

/** A checker may name a library's file, or a link that leaves the project. Those are not ours to copy out. */
function sourceInside(root: string, path: string): ReturnType<typeof readSource> | null {
  try {
    return readSource(new Files(root).resolve(path));
  } catch (error) {
    if (error instanceof FixbookError) return null;
    throw error;
  }
}
