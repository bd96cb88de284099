import { documents } from '../../sdk/index.js';

/** People indent a fence under a list item and paste its JSON at the margin, which to Markdown would end it. */
export function blocksOf(contract: string): Promise<documents.MarkdownBlock[]> {
  return documents.readMarkdown(contract.replace(/^[ \t]+(?=```|~~~)/gm, ''));
}
