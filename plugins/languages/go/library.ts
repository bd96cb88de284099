// One spelling for the parts of Go's standard library that linters exchange.
import { type Form, form, literal, method, NOTHING, name, property, string, stringIn, template } from '../form.js';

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

export function libraryValue(member: Form): Form {
  const { path } = member;
  if (path === 'http.NoBody') return literal('nil');
  const [, verb] = /^http\.Method(\w+)$/.exec(path) ?? [];
  return verb ? string(verb.toUpperCase()) : (STATUSES.get(path) ?? member);
}

export function libraryCall(callee: Form, args: readonly Form[]): Form {
  const [a = NOTHING, b = NOTHING, c = NOTHING] = args;
  const { path } = callee;
  const text = textBy(path, args);
  if (text) return text;
  if (path === 'fmt.Errorf' && args.length === 1) return method(name('errors'), 'New', a);
  if (/^(?:strings|bytes)\.Replace$/.test(path) && args[3]?.text === '-1')
    return method(callee.first, 'ReplaceAll', a, b, c);
  if (/^(?:context\.(?:TODO|Background)|[tb]\.Context)$/.test(path)) return BACKGROUND;
  const printed = /^fmt\.Fprintf?$/.test(path) && textBy(path.replace('Fp', 'Sp'), args.slice(1));
  if (printed) return method(a, 'WriteString', printed);
  if (path === 'string' && a.is('call') && a.path.endsWith('.Bytes')) return method(a.first.first, 'String');
  if (/^[tb]\.Skip(?:f|Now)?$/.test(path)) return method(callee.first, 'Skip');
  if (path === 'time.Now.Sub') return method(name('time'), 'Since', a);
  if (path === 'make' && args.length === 3 && b.key === c.key) return form('call', callee, a, b);
  if (path.endsWith('.Write') && a.is('type_conversion_expression')) return method(callee.first, 'WriteString', a.last);
  // A context that never ends changes nothing.
  const [, plain] = /^(?:http|httptest|exec)\.(\w+?)(?:With)?Context$/.exec(path) ?? [];
  if (plain && a.key === BACKGROUND.key)
    return form('call', callee.with([callee.first, property(plain)]), ...args.slice(1));
  return form('call', callee, ...args);
}

/** The template that a call comes to, if it only puts plain values in a string. */
function textBy(path: string, args: readonly Form[]): Form | undefined {
  const [first = NOTHING, ...values] = args;
  if (/^(?:strconv\.(?:Itoa|FormatBool)|fmt\.Sprint)$/.test(path) && values.length === 0) return template([first]);
  if (/^strconv\.Format(?:Int|Uint)$/.test(path) && values[0]?.text === '10') return template([first]);
  if (path !== 'fmt.Sprintf') return undefined;
  const [format, [only = first]] = [stringIn(first), values];
  if (values.length === 0 || (format === '%s' && values.length === 1)) return only;
  const pieces = format?.split(/%[sdvt]/) ?? [];
  if (pieces.length !== values.length + 1 || pieces.some((piece) => piece.includes('%'))) return undefined;
  return template(pieces.flatMap((piece, at) => [string(piece), ...values.slice(at, at + 1)]));
}
