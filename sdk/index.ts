// `fixbook/plugin`: all that a plugin may import besides its own folder. It is kept working in every later release.
export * from './api/actions.js';
export * from './api/data.js';
export * from './api/files.js';
export * from './api/providers.js';
export * from './api/syntax.js';
export * from './api/tools.js';
