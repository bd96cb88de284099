import type TypeScript from 'typescript';
import type { repairs } from '../../../../sdk/index.js';
import type { Proposal } from './compiler.js';
import { insertBefore, nodeAt, type OpenFile, ts } from './compiler.js';
import { quoteOf } from './style.js';

const ENDINGS = ['.js', '.mjs', '.cjs', '/index.js', '/index.mjs', '/index.cjs'];

export function addOverride({ source }: OpenFile, findings: readonly repairs.Finding[]): Proposal[] {
  const { ReadonlyKeyword, AsyncKeyword, AccessorKeyword, SyntaxList, JSDoc } = ts.SyntaxKind;
  const isMember = (node: TypeScript.Node): node is TypeScript.Node => ts.isClassElement(node) || ts.isParameter(node);
  return findings.map((finding) => {
    const member = nodeAt(source, finding.start, isMember);
    const modifiers = (member && ts.canHaveModifiers(member) && ts.getModifiers(member)) || [];
    const next =
      modifiers.find(({ kind }) => kind === ReadonlyKeyword || kind === AsyncKeyword || kind === AccessorKeyword) ??
      member?.getChildren().find(({ kind }) => kind !== SyntaxList && kind !== JSDoc);
    return { findings: [finding], edits: next ? [insertBefore(next, 'override ')] : [] };
  });
}

export function indexSignatureAccess({ source }: OpenFile, findings: readonly repairs.Finding[]): Proposal[] {
  const quote = quoteOf(source);
  return findings.map((finding) => {
    const access = nodeAt(source, finding.start, ts.isPropertyAccessExpression);
    if (access?.name.getStart() !== finding.start) return { findings: [finding], edits: [] };
    const { name, questionDotToken } = access;
    const dot = questionDotToken ? [] : [{ start: name.pos - 1, end: name.pos, text: '' }];
    const key = { start: finding.start, end: name.end, text: `[${quote}${name.text}${quote}]` };
    return { findings: [finding], edits: [...dot, key] };
  });
}

export function importExtensions({ source, program }: OpenFile, findings: readonly repairs.Finding[]): Proposal[] {
  const options = program.getCompilerOptions();
  const completed = (path: string): string | undefined => {
    const isFolder = /(^|\/)\.{0,2}$/.test(path);
    for (const ending of ENDINGS.filter((one) => !isFolder || one.startsWith('/'))) {
      const candidate = path.replace(/\/$/, '') + ending;
      const { ESNext } = ts.ModuleKind;
      const found = ts.resolveModuleName(candidate, source.fileName, options, ts.sys, undefined, undefined, ESNext);
      const extension = found.resolvedModule?.extension;
      if (extension !== undefined) return candidate.replace(/\.[cm]?js$/, (js) => spelling(extension, options) ?? js);
    }
    return undefined;
  };
  return findings.map((finding) => {
    const literal = nodeAt(source, finding.start, ts.isStringLiteralLike);
    const path = literal && /^\.\.?(\/|$)/.test(literal.text) ? completed(literal.text) : undefined;
    const addition = literal && path?.slice(literal.text.length);
    const edits = literal && addition ? [{ start: literal.end - 1, end: literal.end - 1, text: addition }] : [];
    return { findings: [finding], edits, reveals: true };
  });
}

/** The extension under which a file is found at run time, where that is not the plain JavaScript one. */
function spelling(extension: string, options: TypeScript.CompilerOptions): string | undefined {
  if (extension.startsWith('.d.')) return undefined;
  if (options.allowImportingTsExtensions || options.rewriteRelativeImportExtensions) return extension;
  return extension.endsWith('x') && options.jsx === ts.JsxEmit.Preserve ? '.jsx' : undefined;
}
