import { goBuild } from './build.js';
import { gofmt } from './gofmt.js';
import { goTest } from './test/index.js';
import { goVet } from './vet.js';

export const goTools = [goBuild, goVet, gofmt, goTest];
