import { type Diagnostic, type Finding, type Parser, parsing } from '../../../sdk/index.js';

/** `a.ts(1,7): error TS2322: …`, `a.ts:1:7 - error TS2322: …` under --pretty, or either with no place. */
const HEADING =
  /^(?:(?<file>\S.*?)[(:](?<line>\d+)[,:](?<column>\d+)(?:\):| -) )?(?<severity>error|warning) TS(?<code>\d+): (?<message>.*)/;

/**
 * What TypeScript's scanner and parser report, and TypeScript syntax in a JavaScript file. After any of these, tsc
 * checks no types. Other codes from 1000 to 1999 come from the type checker and hide nothing.
 */
const PARSE_ERRORS = new Set([
  1002, 1003, 1005, 1007, 1010, 1011, 1012, 1034, 1068, 1069, 1084, 1109, 1110, 1121, 1124, 1125, 1126, 1127, 1128,
  1129, 1130, 1131, 1132, 1134, 1135, 1136, 1137, 1138, 1139, 1140, 1142, 1144, 1145, 1146, 1160, 1161, 1177, 1178,
  1179, 1180, 1181, 1185, 1198, 1199, 1209, 1260, 1327, 1328, 1351, 1352, 1353, 1357, 1359, 1381, 1382, 1385, 1386,
  1387, 1388, 1389, 1390, 1433, 1434, 1435, 1436, 1437, 1438, 1439, 1440, 1441, 1442, 1443, 1453, 1472, 1477, 1478,
  1487, 1488, 1489, 1490, 2458, 2657, 2754, 2809, 2819, 6188, 6189, 8002, 8003, 8004, 8005, 8006, 8008, 8009, 8010,
  8011, 8012, 8013, 8016, 8017, 8037, 17002, 17006, 17007, 17008, 17014, 17015, 17021, 18009, 18026, 18029, 18030,
]);

/** Files that are outside `rootDir`, or missing from a project's list. They are shown at an import of the file. */
const PROJECT_LAYOUT_ERRORS = new Set([6059, 6307]);

export function kindOf(code: number, file: string): Diagnostic['kind'] {
  if (file === '' || /[jt]sconfig[^/]*\.json$/.test(file) || PROJECT_LAYOUT_ERRORS.has(code)) return 'config';
  if (PARSE_ERRORS.has(code)) return 'syntax';
  return file.endsWith('.json') ? 'config' : 'finding';
}

export const tscParser = {
  text: (lines): Finding[] =>
    parsing.withoutRepeats(
      parsing.blocks(lines, HEADING, /^(?! {2}\s*\S)/).map(({ heading, body }) => {
        const { severity, code, message } = heading.groups ?? {};
        const place = parsing.placeIn(heading);
        // Task runners put the task's name before each line.
        const file = place.file.split(': ').at(-1) ?? '';
        return {
          tool: 'tsc',
          kind: kindOf(Number(code), file),
          severity: parsing.severityNamed(severity),
          ...place,
          file,
          code: `TS${code}`,
          message: [message, ...body].join('\n'),
        };
      }),
    ),
} satisfies Parser;
