import { cargoCheck } from './check.js';
import { cargoClippy } from './clippy.js';
import { cargoFmt } from './fmt.js';
import { cargoTest } from './test/index.js';

export const cargoTools = [cargoCheck, cargoClippy, cargoFmt, cargoTest];
