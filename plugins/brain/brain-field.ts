import { text } from '../../sdk/index.js';

export const brainField = text('The folder that brain.locate gave.');
