import { describe, expect, test, vi } from 'vitest';
import { preview } from '../../../engine/data/cut-text.ts';
import { Secrets } from '../../../engine/data/secrets.ts';
import { box } from '../../../engine/expressions/box.ts';
import { slug, tail, truncate } from '../../../engine/expressions/text-functions.ts';
import { CapturedOutput } from '../../../host/captured-output.ts';
import { shorten } from '../../../plugins/agent/result.ts';

const made = (length) => 'Zq7x'.repeat(length).slice(0, length);
const keyLines = [made(64), made(64), made(64)];
const [BEGIN, END] = ['BEGIN', 'END'].map((word) => `-----${word} RSA PRIVATE KEY-----`);

/** Hidden, also by a journal, which looks closer only where its JSON has a clue. */
function hiddenBy(secrets, text) {
  const hidden = secrets.hide(text);
  if (hidden !== text) expect(secrets.mayBeIn(JSON.stringify({ text }))).toBe(true);
  expect(secrets.hide(hidden)).toBe(hidden);
  return hidden;
}

describe('by its shape', () => {
  const secrets = new Secrets({});
  test.each([
    ...['ghp_', 'glpat-', 'sk-ant-', 'hf_', 'xoxb-', 'sk_live_', 'whsec_', 'npm_', 'ya29.', 'hvs.', 'ATATT'].map(
      (prefix) => `saw ${prefix}${made(40)}.`,
    ),
    `AIza${made(35)}`,
    `pypi-Ag${made(60)}`,
    `SG.${made(22)}.${made(43)}`,
    `eyJ${made(20)}.eyJ${made(30)}.${made(43)}`,
    `one\\nghp_${made(36)}`,
    `\u001b[31mghp_${made(36)}`,
    `key%3Dghp_${made(36)}`,
    'postgres://app:Zq7x@db/main',
    'redis://:a$b&c@Zq7x@cache:6379',
    `https://hooks.slack.com/services/T01/B02/${made(24)}`,
    `Authorization: Basic ${made(12)}==`,
    JSON.stringify(JSON.stringify({ authorization: `Bearer ${made(10)}` })),
    `curl -H 'X-Api-Key: ${made(20)}'`,
    `https://example.invalid/a?access_token=${made(20)}&b=1`,
    `https://example.invalid/a?X-Amz-Signature=${made(64)}`,
    `{"client_secret": "${made(20)}"}`,
    `//registry.example.invalid/:_authToken=${made(20)}`,
    [BEGIN, ...keyLines, END].join('\n'),
    [BEGIN, 'Proc-Type: 4,ENCRYPTED', 'DEK-Info: AES-128-CBC,00', '', ...keyLines, END].join('\n'),
    [BEGIN, ...keyLines, END].join('\\n'),
    [BEGIN, ...keyLines].join('\n-'),
    [...keyLines, 'Zq7x', END].join(' '),
  ])('%j is hidden', (text) => expect(hiddenBy(secrets, text)).not.toContain('Zq7x'));

  test.each([
    `task-${made(40)}`,
    'https://example.invalid:8080/a@b',
    'https://example.invalid:8080?to=a@b',
    'postgres://app:$PASSWORD@db',
    'Authorization: Bearer $GITHUB_TOKEN',
    'password: string',
    'token = sha256OfTheRequestBody',
    'token=utf8DecoderInstance.decode(bytes)',
    `commit ${'0a1b'.repeat(10)}`,
    `if (line === '${BEGIN}') return;`,
  ])('%j is not', (text) => expect(secrets.hide(text)).toBe(text));

  test.each(['ghp_', 'token=', `${BEGIN}\n`])('%j before megabytes of one word', (start) => {
    expect(secrets.hide(start + 'a1'.repeat(1e7)).slice(0, 20)).toContain('⟦redacted⟧');
  });

  test('what stands around it stays', () => {
    expect(secrets.hide('at postgres://app:hunter2@db/main now')).toBe('at postgres://app:⟦redacted⟧@db/main now');
  });
});

describe('by its value', () => {
  const value = 'Zq7x "/+&é\\ Zq7x?>';
  const secrets = new Secrets({ DB_PASS: value });
  const base64 = (text, alphabet = 'base64') => Buffer.from(text).toString(alphabet);

  test('the marker names the variable only for the value itself', () => {
    expect(hiddenBy(secrets, `a ${value} b`)).toBe('a ⟦redacted $DB_PASS⟧ b');
    const forms = [
      JSON.stringify(value).slice(1, -1),
      encodeURIComponent(value),
      new URLSearchParams({ v: value }).toString().slice(2),
      base64(value),
      Buffer.from(value).toString('hex'),
    ];
    for (const form of forms) expect(hiddenBy(secrets, `a ${form} b`)).toBe('a ⟦redacted⟧ b');
  });

  test.each(['base64', 'base64url'])('inside longer %s, at any offset', (alphabet) => {
    for (const user of ['a:', 'ab:', 'abc:'])
      expect(hiddenBy(secrets, base64(`${user}${value}!`, alphabet))).toMatch(/^.{0,6}⟦redacted⟧.{0,5}$/);
  });

  test("what another program's cut has left of a token, a line of a key, and a URL's password", () => {
    const token = '/abcdefghijKLMNOPQRST0123456789uvwxyzABC';
    const known = new Secrets({
      API_TOKEN: token,
      SIGNING_KEY: `first\n${made(30)}\nlast`,
      DATABASE_URL: 'postgres://app:correct-horse-battery@db',
      TOKEN_FILE: '/run/secrets/token',
    });
    for (const text of [token.slice(0, 25), token.slice(-17), made(30)])
      expect(hiddenBy(known, `<${text}>`)).toBe('<⟦redacted⟧>');
    expect(hiddenBy(known, 'correct-horse-battery /run/secrets/token')).toMatch(/^⟦.*⟧ \/run\/secrets\/token$/);
  });

  test('a password that is a word of the marker', () => {
    expect(hiddenBy(new Secrets({ PASSWORD: 'PASSWORD' }), 'a PASSWORD')).toBe('a ⟦redacted $PASSWORD⟧');
  });
});

function captured(text, length) {
  const output = new CapturedOutput(2 * length);
  for (const character of text) output.add(Buffer.from(character));
  return output.bytes().toString();
}

test.each([
  ['truncate', truncate],
  ['tail', tail],
  ['slug', slug],
  ['box', (text, length) => box([text], length)],
  ['preview', preview],
  ["an agent's summary", (text, length) => shorten(text, 2 * length)],
  ["a program's output", captured],
])('%s leaves no part of a secret, wherever it cuts', (_name, cut) => {
  vi.stubEnv('SERVICE_TOKEN', 'QQQQ-QQ.QQQQ');
  const text = `one QQQQ-QQ.QQQQ two ghp_${'Q'.repeat(36)} three x://me:QQQQQQ@host ${'and so on '.repeat(9)}`;
  const secrets = new Secrets();
  for (let length = 5; length < text.length; length++)
    for (const whole of [text, text.split(' ').reverse().join(' ')])
      expect(secrets.hide(cut(whole, length))).not.toMatch(/q/i);
});

test('a cut leaves other text as it was', () => {
  expect([tail('ab😀cd', 3), tail('ab', 3), tail('ab', 0), truncate('ab😀cd', 4)]).toEqual(['😀cd', 'ab', '', 'ab😀…']);
  vi.stubEnv('POSTGRES_PASSWORD', 'postgres');
  expect(slug('Mend the postgres pool')).toBe('mend-the-postgres-pool');
});
