import { tsconfig } from '../../../support/tsconfig.ts';

const component = (script, markup = '{n}') => `<script lang="ts">\n${script}\n</script>\n${markup}\n`;

export default {
  packages: ['typescript', 'svelte', 'svelte-check'],
  files: {
    'tsconfig.json': tsconfig(
      { module: 'preserve', moduleResolution: 'bundler', lib: ['es2020'], skipLibCheck: true },
      { include: ['src/**/*'] },
    ),
  },
  clean: { 'src/App.svelte': component('const n = 1;') },
  findings: {
    files: { 'src/App.svelte': component('const n: number = "";', '<img src="a">{n}') },
    expected: ['finding src/App.svelte:2 TS2322', 'finding src/App.svelte:4 a11y_missing_attribute'],
  },
  calls: [
    ['svelte-check', '--incremental', '--output', 'human', '--workspace', 'src', '--tsconfig', '../tsconfig.json'],
  ],
  log: ['svelte-check', '--output', 'machine-verbose'],
  syntax: {
    files: { 'src/App.svelte': '<div>\n{#if}', 'src/a.ts': 'export const a = ;\n' },
    expected: ['syntax src/App.svelte:2 expected_whitespace', 'syntax src/a.ts:1 TS1109'],
  },
  nothing: { files: {}, expected: ['config tsconfig.json:1 TS18003'] },
  warnings: {
    files: { 'src/App.svelte': component('const n = 1;', '<img src="a">{n}') },
    call: ['svelte-check', '--fail-on-warnings', '--threshold', 'error'],
    expected: ['finding src/App.svelte:4 a11y_missing_attribute'],
  },
};
