import { isMap, type Json, mapsIn, numberAt, parsing, type repairs, textAt } from '../../../sdk/index.js';

const POSITION = /^(?<file>.+\.(?:go|s)):(?<line>\d+)(?::(?<column>\d+))?$/;

const entriesOf = (value: Json | undefined): [string, Json][] => (isMap(value) ? Object.entries(value) : []);

/** Reads one document of `go vet -json`: a map from packages to analyzers to what each found. */
export function analyses(document: Json): repairs.ByteFix[] {
  return entriesOf(document)
    .flatMap(([, analyzers]) => entriesOf(analyzers))
    .flatMap(([code, found]) =>
      mapsIn(found)
        .filter((entry) => 'posn' in entry)
        .map((entry) => {
          const fixes = mapsIn(entry.suggested_fixes);
          const finding = {
            tool: 'go-vet',
            ...parsing.placeIn(POSITION.exec(textAt(entry, 'posn'))),
            code,
            message: textAt(entry, 'message'),
            suggestion: textAt(fixes[0], 'message'),
          };
          // Where it offers a choice, the fixes differ in meaning.
          const edits = mapsIn(fixes.length === 1 ? fixes[0]?.edits : []).map((edit) => ({
            file: textAt(edit, 'filename'),
            start: numberAt(edit, 'start'),
            end: numberAt(edit, 'end'),
            text: textAt(edit, 'new'),
          }));
          return { finding, edits };
        }),
    );
}

/** An analyzer that could not run has an error in place of its list, and `go vet -json` still exits 0. */
export function hasFailedAnalyzer(document: Json): boolean {
  return entriesOf(document).some(([, analyzers]) => entriesOf(analyzers).some(([, found]) => textAt(found, 'error')));
}
