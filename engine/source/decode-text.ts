const ENCODINGS: Readonly<Record<number, string>> = { 65534: 'utf-16le', 65279: 'utf-16be' };

/** The text of a file as editors save it: with or without a BOM, in UTF-8 or UTF-16, with any line ends. */
export function decodeText(bytes: Uint8Array): string {
  const mark = ((bytes[0] ?? 0) << 8) | (bytes[1] ?? 0);
  const text = new TextDecoder(ENCODINGS[mark] ?? 'utf-8').decode(bytes);
  return text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
}
