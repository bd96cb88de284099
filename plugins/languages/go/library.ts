// One spelling for the parts of Go's standard library that linters exchange.
import { type Form, forms } from '../../../sdk/index.js';

const { dotted, form, method, NO_FORM, name, string, stringIn, template } = forms;

const BACKGROUND = method(name('context'), 'Background');
const STATUSES = {
  OK: 200,
  Created: 201,
  Accepted: 202,
  NoContent: 204,
  PartialContent: 206,
  MovedPermanently: 301,
  Found: 302,
  SeeOther: 303,
  NotModified: 304,
  TemporaryRedirect: 307,
  PermanentRedirect: 308,
  BadRequest: 400,
  Unauthorized: 401,
  Forbidden: 403,
  NotFound: 404,
  MethodNotAllowed: 405,
  Conflict: 409,
  Teapot: 418,
  UnprocessableEntity: 422,
  TooManyRequests: 429,
  InternalServerError: 500,
  NotImplemented: 501,
  BadGateway: 502,
  ServiceUnavailable: 503,
  GatewayTimeout: 504,
};
const VERBS = ['Get', 'Head', 'Post', 'Put', 'Patch', 'Delete', 'Connect', 'Options', 'Trace'];

export const rewrites: Readonly<Record<string, string>> = {
  ...Object.fromEntries(Object.entries(STATUSES).map(([status, code]) => [`http.Status${status}`, String(code)])),
  ...Object.fromEntries(VERBS.map((verb) => [`http.Method${verb}`, `"${verb.toUpperCase()}"`])),
  ...Object.fromEntries(['Discard', 'NopCloser', 'ReadAll'].map((word) => [`ioutil.${word}`, `io.${word}`])),
  ...Object.fromEntries(['ReadDir', 'ReadFile', 'WriteFile'].map((word) => [`ioutil.${word}`, `os.${word}`])),
  'ioutil.TempDir': 'os.MkdirTemp',
  'ioutil.TempFile': 'os.CreateTemp',
  'os.SEEK_CUR': 'io.SeekCurrent',
  'os.SEEK_END': 'io.SeekEnd',
  'os.SEEK_SET': 'io.SeekStart',
  'reflect.Ptr': 'reflect.Pointer',
  'reflect.PtrTo': 'reflect.PointerTo',
  'http.NoBody': 'nil',
  'new(A)': '&A{}',
  'make(A, B, B)': 'make(A, B)',
  'make(chan A, 0)': 'make(chan A)',
  'string(rune(A))': 'string(A)',
  'string(A + rune(B))': 'string(A + B)',
  'string(A.Bytes())': 'A.String()',
  'io.WriteString(A, B)': 'A.WriteString(B)',
  'A.Write([]byte(B))': 'A.WriteString(B)',
  'A.Match([]byte(B))': 'A.MatchString(B)',
  'bytes.NewBuffer([]byte(A))': 'bytes.NewBufferString(A)',
  'bytes.NewReader([]byte(A))': 'strings.NewReader(A)',
  'A.Replace(B, C, D, -1)': 'A.ReplaceAll(B, C, D)',
  'A.Sub(time.Now())': 'time.Until(A)',
  'time.Now().Sub(A)': 'time.Since(A)',
  'b.TempDir': 't.TempDir',
};

export function libraryCall(callee: Form, args: readonly Form[]): Form {
  const [a = NO_FORM] = args;
  const { path } = callee;
  const text = textBy(path, args);
  if (text) return text;
  if (path === 'fmt.Errorf' && !stringIn(a)?.includes('%w'))
    return method(name('errors'), 'New', libraryCall(dotted('fmt.Sprintf'), args));
  if (path === 'fmt.Printf') return method(name('fmt'), 'Print', libraryCall(dotted('fmt.Sprintf'), args));
  const printed = /^fmt\.Fprintf?$/.test(path) && textBy(path.replace('Fp', 'Sp'), args.slice(1));
  if (printed) return method(a, 'WriteString', printed);
  if (/^[tb]\.Skip(?:f|Now)?$/.test(path)) return method(callee.first, 'Skip');
  if (/^(?:context\.(?:TODO|Background)|[tb]\.Context)$/.test(path)) return BACKGROUND;
  // A context that never ends changes nothing.
  const [, plain] = /^(?:http|httptest|exec)\.(\w+?)(?:With)?Context$/.exec(path) ?? [];
  return plain && a.key === BACKGROUND.key
    ? method(callee.first, plain, ...args.slice(1))
    : form('call', callee, ...args);
}

/** The template that a call comes to, if it only puts plain values in a string. */
function textBy(path: string, args: readonly Form[]): Form | undefined {
  const [first = NO_FORM, ...values] = args;
  if (/^(?:strconv\.(?:Itoa|FormatBool)|fmt\.Sprint)$/.test(path) && values.length === 0) return template([first]);
  if (/^strconv\.Format(?:Int|Uint)$/.test(path) && values[0]?.text === '10') return template([first]);
  if (path !== 'fmt.Sprintf') return undefined;
  const [format, [only = first]] = [stringIn(first), values];
  if (values.length === 0 || (format === '%s' && values.length === 1)) return only;
  const pieces = format?.split(/%[sdvt]/) ?? [];
  if (pieces.length !== values.length + 1 || pieces.some((piece) => piece.includes('%'))) return undefined;
  return template(pieces.flatMap((piece, at) => [string(piece), ...values.slice(at, at + 1)]));
}
