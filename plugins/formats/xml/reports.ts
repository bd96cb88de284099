import { parseXml, XmlElement } from '@rgrove/parse-xml';
import { parsing, plainText } from '../../../sdk/index.js';

const OPAQUE = /<!\[CDATA\[[\s\S]*?(?:\]\]>|$)|<!--[\s\S]*?(?:-->|$)/.source;
const REST_OF_TAG = /(?=[\s/>]|$)(?:"[^"<]*"|'[^'<]*'|[^<>"'])*>?/.source;
/** XML forbids it, but runners write it when a failure is in colour. */
const ESCAPE_REFERENCE = /&#(?:27|x1b);/gi;
const LONGEST_INDENT = 40;

/** Finds the elements with one of these names that are in no other such element, whatever text is around them. */
export function xmlReports(output: string, names: readonly string[]): { whole: XmlElement[]; isCut: boolean } {
  const text = plainText(output.replace(ESCAPE_REFERENCE, '\x1b'));
  const tokens = new RegExp(`${OPAQUE}|<\\?xml|<(/?)(${names.join('|')})${REST_OF_TAG}`, 'g');
  const whole: XmlElement[] = [];
  let isCut = false;
  let isAnnounced = false;
  let depth = 0;
  let start = 0;
  for (const { 0: token, 1: slash, 2: name, index } of text.matchAll(tokens)) {
    if (depth === 0) {
      if (token === '<?xml') isAnnounced = true;
      if (slash) isCut = true;
      if (!name || slash || !mayStartReport(text, index)) continue;
      start = index;
      isAnnounced = false;
    }
    if (!name) continue;
    if (!token.endsWith('/>')) depth += slash ? -1 : 1;
    if (depth > 0) continue;
    const xml = text.slice(start, index + token.length);
    const root = parsing.unlessItFails(() => parseXml(xml, { ignoreUndefinedEntities: true }).root);
    if (root) whole.push(root);
    else isCut = true;
  }
  return { whole, isCut: isCut || isAnnounced || depth > 0 };
}

/** A tag in the middle of a sentence is only spoken of. */
function mayStartReport(text: string, index: number): boolean {
  return /(^|[>\n])[ \t]*$/.test(text.slice(Math.max(index - LONGEST_INDENT, 0), index));
}

export function childrenNamed(parent: XmlElement, ...names: string[]): XmlElement[] {
  return parent.children.filter(
    (child): child is XmlElement => child instanceof XmlElement && names.includes(child.name),
  );
}
