import { tsconfig } from '../../../support/tsconfig.ts';

const component = (script) => `<script setup lang="ts">\n${script}\n</script>\n<template>{{ n }}</template>\n`;

export default {
  packages: [['typescript', 'typescript5'], 'vue', 'vue-tsc'],
  files: {
    'tsconfig.json': JSON.stringify({ files: [], references: [{ path: './tsconfig.app.json' }] }),
    'tsconfig.app.json': tsconfig({ noEmit: true, module: 'preserve', lib: ['es2020'] }, { include: ['src/**/*'] }),
  },
  clean: { 'src/App.vue': component('const n = 1;') },
  findings: {
    files: { 'src/App.vue': component('const n: number = "";') },
    expected: ['finding src/App.vue:2 TS2322'],
  },
  calls: [['vue-tsc', '--build']],
  syntax: { files: { 'src/App.vue': component('const n = ;') }, expected: ['syntax src/App.vue:2 TS1109'] },
  nothing: { files: {}, expected: ['config :0 TS18003'] },
};
