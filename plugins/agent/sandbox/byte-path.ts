/** An absolute path with one character for each byte, since a file's name need not be UTF-8. */
export type BytePath = string;

export const toBytes = (text: string): BytePath => Buffer.from(text).toString('latin1');
export const toBuffer = (path: BytePath): Buffer => Buffer.from(path, 'latin1');
