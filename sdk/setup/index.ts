export { compilerOption } from './compiler-option.js';
export {
  foldersUpFrom,
  foldersUpToRepository,
  installedPackage,
  locateTool,
  searchPath,
  usesPlugAndPlay,
  virtualEnvironments,
} from './locate-tool.js';
export {
  dependsOn,
  hasAny,
  manifestIn,
  manifestKeys,
  pythonName,
  reading,
  readingOnce,
  scriptIn,
  textOf,
  tomlOf,
} from './project-files.js';
