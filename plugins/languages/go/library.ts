// One spelling for the parts of Go's standard library that linters exchange.
import { type Form, forms } from '../../../sdk/index.js';

const { dotted, form, literal, method, NO_FORM, name, operation, property, string, stringIn, template } = forms;

const BACKGROUND = method(name('context'), 'Background');
const STATUSES = new Map(
  Object.entries({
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
  }).map(([status, code]) => [`http.Status${status}`, literal(String(code))]),
);

/** What is deprecated, and what took its place. */
const SUCCESSORS = new Map(
  Object.entries({
    'ioutil.Discard': 'io.Discard',
    'ioutil.NopCloser': 'io.NopCloser',
    'ioutil.ReadAll': 'io.ReadAll',
    'ioutil.ReadDir': 'os.ReadDir',
    'ioutil.ReadFile': 'os.ReadFile',
    'ioutil.TempDir': 'os.MkdirTemp',
    'ioutil.TempFile': 'os.CreateTemp',
    'ioutil.WriteFile': 'os.WriteFile',
    'os.SEEK_CUR': 'io.SeekCurrent',
    'os.SEEK_END': 'io.SeekEnd',
    'os.SEEK_SET': 'io.SeekStart',
    'reflect.Ptr': 'reflect.Pointer',
    'reflect.PtrTo': 'reflect.PointerTo',
  }),
);
/** Functions of bytes, and their twins for a string. */
const FOR_STRINGS = new Map(
  Object.entries({ 'bytes.NewBuffer': 'bytes.NewBufferString', 'bytes.NewReader': 'strings.NewReader' }),
);

export function libraryValue(member: Form): Form {
  const { path } = member;
  if (path === 'http.NoBody') return literal('nil');
  const successor = SUCCESSORS.get(path);
  if (successor) return dotted(successor);
  const [, verb] = /^http\.Method(\w+)$/.exec(path) ?? [];
  return verb ? string(verb.toUpperCase()) : (STATUSES.get(path) ?? member);
}

export function libraryCall(callee: Form, args: readonly Form[]): Form {
  const [a = NO_FORM, b = NO_FORM, c = NO_FORM] = args;
  const { path } = callee;
  const text = textBy(path, args);
  if (text) return text;
  if (path === 'fmt.Errorf' && !stringIn(a)?.includes('%w'))
    return method(name('errors'), 'New', libraryCall(dotted('fmt.Sprintf'), args));
  if (path === 'fmt.Printf') return method(name('fmt'), 'Print', libraryCall(dotted('fmt.Sprintf'), args));
  if (path === 'io.WriteString') return method(a, 'WriteString', b);
  if (path === 'new' && a.is('name', 'member')) return operation('&', form('typed', a, form('object')));
  if (/^(?:[tb]|tb)\.TempDir$/.test(path)) return method(name('t'), 'TempDir');
  const twin = FOR_STRINGS.get(path);
  if (twin && a.is('type_conversion_expression')) return form('call', dotted(twin), a.last);
  if (path.endsWith('.Sub') && a.path === 'time.Now' && a.parts.length === 1 && a.is('call'))
    return method(name('time'), 'Until', callee.first);
  if (/^(?:strings|bytes)\.Replace$/.test(path) && args[3]?.text === '-1')
    return method(callee.first, 'ReplaceAll', a, b, c);
  if (/^(?:context\.(?:TODO|Background)|[tb]\.Context)$/.test(path)) return BACKGROUND;
  const printed = /^fmt\.Fprintf?$/.test(path) && textBy(path.replace('Fp', 'Sp'), args.slice(1));
  if (printed) return method(a, 'WriteString', printed);
  if (path === 'string' && a.is('call') && a.path.endsWith('.Bytes')) return method(a.first.first, 'String');
  if (/^[tb]\.Skip(?:f|Now)?$/.test(path)) return method(callee.first, 'Skip');
  if (path === 'string' && args.length === 1) return form('call', callee, withoutRunes(a));
  if (path === 'time.Now.Sub') return method(name('time'), 'Since', a);
  if (path === 'make' && args.length === 3 && b.key === c.key) return form('call', callee, a, b);
  if (/\.(?:Write|Match)$/.test(path) && a.is('type_conversion_expression') && args.length === 1)
    return method(callee.first, `${callee.last.text}String`, a.last);
  // A context that never ends changes nothing.
  const [, plain] = /^(?:http|httptest|exec)\.(\w+?)(?:With)?Context$/.exec(path) ?? [];
  if (plain && a.key === BACKGROUND.key)
    return form('call', callee.with([callee.first, property(plain)]), ...args.slice(1));
  return form('call', callee, ...args);
}

/** `string` takes a number for a rune, whether or not it is converted to one first. */
function withoutRunes(value: Form): Form {
  if (value.is('call') && value.first.key === name('rune').key) return withoutRunes(value.last);
  return value.is('operation') && /^[+-]$/.test(value.text) ? value.with(value.parts.map(withoutRunes)) : value;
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
