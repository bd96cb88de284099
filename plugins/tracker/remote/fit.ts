const ELLIPSIS = '…';

/** Cuts text between characters so that `sizeOf` it is within a tracker's limit, and shows that it was cut. */
export function fit(text: string, limit: number, sizeOf = (part: string): number => part.length): string {
  if (sizeOf(text) <= limit) return text;
  let room = limit - sizeOf(ELLIPSIS);
  let end = 0;
  for (const character of text) {
    room -= sizeOf(character);
    if (room < 0) break;
    end += character.length;
  }
  return `${text.slice(0, end)}${ELLIPSIS}`;
}
