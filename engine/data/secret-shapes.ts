// Secrets that are known by how they look, or by what stands before them.

/** A stretch of text, from `start` up to `end`. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

interface Shape {
  /** Cheap to search for, and in every text that holds the shape, even when that is escaped as JSON. */
  readonly clue: RegExp;
  /** The secret is its first group, or all of it. */
  readonly pattern: RegExp;
}

const TOKENS = [
  /gh[pousr]_[A-Za-z0-9]{30,}/, // GitHub
  /github_pat_\w{30,}/,
  /gl(?:pat|dt|rt|ptt|cbt|oas|soat)-[\w-]{20,}(?:\.[a-z0-9]+)*/, // GitLab
  /AT(?:ATT|CTT|BB)[\w=-]{28,}/, // Atlassian
  /sk-(?:ant|proj|svcacct|admin|or)-[\w-]{20,}/, // Anthropic, OpenAI, OpenRouter
  /sk-[A-Za-z0-9]{32,}/,
  /(?:hf|gsk|r8)_[A-Za-z0-9]{34,}/, // Hugging Face, Groq, Replicate
  /xai-[A-Za-z0-9]{60,}/,
  /(?:AKIA|ASIA)[A-Z0-9]{16}\b/, // AWS
  /AIza[\w-]{35}/, // Google
  /ya29\.[\w.-]{30,}/,
  /GOCSPX-[\w-]{24,}/,
  /do[opr]_v1_[a-f0-9]{64}/, // DigitalOcean
  /dapi[a-f0-9]{32}/, // Databricks
  /hv[sbr]\.[\w-]{24,}/, // Vault
  /(?:xox[abeoprs]|xapp)-[\w-]{20,}/, // Slack
  /(?:[sr]k_(?:live|test)|whsec)_[A-Za-z0-9]{20,}/, // Stripe
  /shp(?:at|ca|pa|ss)_[a-fA-F0-9]{32}/, // Shopify
  /SG\.[\w-]{22}\.[\w-]{43}/, // SendGrid
  /lin_api_[A-Za-z0-9]{32,}/, // Linear
  /sntry[su]_[\w+/=]{40,}/, // Sentry
  /npm_[A-Za-z0-9]{30,}/,
  /pypi-Ag[\w-]{50,}/,
  /rubygems_[a-f0-9]{48}/,
  /dckr_pat_[\w-]{24,}/,
  /AGE-SECRET-KEY-1[A-Z0-9]{58}/,
  /eyJ[\w-]{10,512}\.eyJ[\w-]{10,}\.[\w-]{10,}/, // JSON Web Token
]
  .map(({ source }) => source)
  .join('|');

/** Not inside a word. An escape such as `\n`, `%20` or a colour's code ends in a letter or digit, and is no word. */
const APART = String.raw`(?<=^|[^A-Za-z0-9]|\\[nrt]|%[0-9A-Fa-f]{2}|\[[\d;]{0,12}m)`;
const QUOTE = String.raw`(?:\\{0,3}["'])`;
/** Letters and digits together, which a word, a type's name or a placeholder such as `$TOKEN` is not. */
const RANDOM = String.raw`(?=[\w+/.~-]{0,64}\d)(?=[\w+/.~-]{0,64}[A-Za-z])[\w+/.~%-]{16,}={0,2}`;
/** As `token=utf8.decode(x)` is. */
const NOT_CODE = String.raw`(?![\w-]{0,64}[.(])`;
const SECRET_WORD = '(?:token|secret|passw(?:or)?d|(?:api|access|private|secret|account)[_-]?key)';
const ARMOUR = '[A-Z ]{0,24}PRIVATE KEY(?: BLOCK)?-----';
/** Between the lines of a key: a line end as it is, escaped or made a space, with a diff's sign or a quote. */
const BREAK = String.raw`(?:[\s"',>-]|\\{1,4}[nr]){1,40}`;
const KEY_LINE = `(?:[A-Za-z0-9+/=]{16,}|(?:Proc-Type|DEK-Info|Version|Comment): [\\w,.()-]{1,80})`;

const SHAPES: readonly Shape[] = [
  { clue: new RegExp(TOKENS), pattern: new RegExp(`${APART}(?:${TOKENS})`, 'dg') },
  // A password in a URL, which may hold an @ of its own.
  { clue: /:\/\/[^\s/@]{0,321}@/, pattern: /:\/\/[\w.%+-]{0,64}:(?![${<⟦])([^\s/?#"'`\\]{1,256})@/dg },
  {
    clue: /hooks\.slack\.com|\/api\/webhooks\//,
    pattern:
      /(?:hooks\.slack\.com\/(?:services|workflows|triggers)|discord(?:app)?\.com\/api\/webhooks)\/([\w/-]{24,})/dg,
  },
  {
    clue: /authorization[\\"']{0,8} ?[:=]/i,
    pattern: new RegExp(
      String.raw`authorization${QUOTE}? ?(?::|=>?) ?${QUOTE}?(?:Bearer|Basic|Token|Bot|ApiKey|Negotiate) ([\w.~+/-]{8,}=*)`,
      'dgi',
    ),
  },
  { clue: /Bearer /, pattern: new RegExp(`Bearer (${RANDOM})`, 'dg') },
  // `API_KEY=…`, `?access_token=…`, `"client_secret": "…"`, `X-Api-Key: …`
  {
    clue: new RegExp(String.raw`${SECRET_WORD}[\\"']{0,8} ?[:=] ?[\\"']{0,8}[\w+/.~%-]{16}`, 'i'),
    pattern: new RegExp(`${SECRET_WORD}(?:${QUOTE}? ?[:=] ?${QUOTE}|(?:=|: )${NOT_CODE})(?!/)(${RANDOM})`, 'dgi'),
  },
  // A signed URL.
  { clue: /Signature=|sig=/, pattern: new RegExp(String.raw`[?&](?:X-\w{1,8}-Signature|sig)=(${RANDOM})`, 'dg') },
  // A private key: whole, or with its end cut off.
  {
    clue: /PRIVATE KEY/,
    pattern: new RegExp(
      `-----BEGIN ${ARMOUR}(?:(?:(?!-----)[^]){40,16000}-----END ${ARMOUR}|(?:${BREAK}${KEY_LINE}){1,400})`,
      'dg',
    ),
  },
  // With its start cut off.
  {
    clue: /PRIVATE KEY/,
    pattern: new RegExp(
      `-----END ${ARMOUR}(?<=((?:[A-Za-z0-9+/=]{16,80}${BREAK}){1,400}(?:[A-Za-z0-9+/=]{1,15}${BREAK})?-----END ${ARMOUR}))`,
      'dg',
    ),
  },
].map(({ clue, pattern }) => ({ clue: bounded(clue), pattern: bounded(pattern) }));

/** Megabytes that match one `{n,}` would overflow the stack. */
function bounded({ source, flags }: RegExp): RegExp {
  return new RegExp(source.replace(/\{(\d+),\}/g, '{$1,8192}'), flags);
}

export function mayHoldShape(text: string): boolean {
  return SHAPES.some(({ clue }) => clue.test(text));
}

/** `setting` is the secret with the words that it is known by, such as the rest of a URL. */
export function shapesIn(text: string): (Span & { readonly setting: Span })[] {
  return SHAPES.filter(({ clue }) => clue.test(text)).flatMap(({ pattern }) =>
    Array.from(text.matchAll(pattern), ({ indices, index, 0: { length } }) => {
      const [start, end] = indices?.[1] ?? indices?.[0] ?? [0, 0];
      return { start, end, setting: { start: Math.min(start, index), end: index + length } };
    }),
  );
}
