import { tsconfig } from '../../../support/tsconfig.ts';

export default {
  packages: [['typescript', 'typescript7']],
  files: { 'tsconfig.json': tsconfig() },
  clean: { 'a.ts': 'export const a = 1;\n' },
  findings: {
    files: { 'a.ts': 'export const a: number = "";\n', 'b c.ts': '\nexport const b = c;\n' },
    expected: ['finding a.ts:1 TS2322', 'finding b c.ts:2 TS2304'],
  },
  calls: [['tsc'], ['tsc', '-b', '--verbose'], ['tsc', '-p', '.', '--pretty', '--incremental', 'false']],
  log: ['tsc', '--noEmit', '--pretty'],
  syntax: { files: { 'a.ts': 'export const a = ;\n' }, expected: ['syntax a.ts:1 TS1109'] },
  nothing: { files: {}, expected: ['config :0 TS18003'] },
};
