import * as formats from '@hyperjump/json-schema-formats';
import { fullFormats } from 'ajv-formats/dist/formats.js';
import { own } from '../../../../sdk/index.js';

/** The library prints why a host name is invalid, which would spoil `--json`. */
function quietly(test: (text: string) => boolean): (text: string) => boolean {
  return (text) => {
    const { log } = console;
    console.log = () => {};
    try {
      return test(text);
    } finally {
      console.log = log;
    }
  };
}

/** The library throws at a host such as `[v7.a]`, once the URI has been found well formed. */
function anyIpVersion(test: (text: string) => boolean): (text: string) => boolean {
  return (text) => {
    try {
      return test(text);
    } catch (error) {
      if (String(error).includes('Unsupported IP version')) return true;
      throw error;
    }
  };
}

/** Those of JSON Schema. ajv-formats has OpenAPI's, Markdown's looser times, and a `time` that knows leap seconds. */
const STANDARD: Record<string, (text: string) => boolean> = {
  date: formats.isDate,
  'date-time': formats.isDateTime,
  duration: formats.isDuration,
  email: formats.isEmail,
  'idn-email': quietly(formats.isIdnEmail),
  hostname: quietly((text) => (/(^|\.)xn--/i.test(text) ? formats.isAsciiIdn(text) : formats.isHostname(text))),
  'idn-hostname': quietly(formats.isIdn),
  ipv4: formats.isIPv4,
  ipv6: formats.isIPv6,
  uri: anyIpVersion(formats.isUri),
  'uri-reference': anyIpVersion(formats.isUriReference),
  iri: anyIpVersion(formats.isIri),
  'iri-reference': anyIpVersion(formats.isIriReference),
  uuid: formats.isUuid,
  'uri-template': formats.isUriTemplate,
  'json-pointer': formats.isJsonPointer,
  'relative-json-pointer': formats.isRelativeJsonPointer,
  regex: formats.isRegex,
};

/** Any value has a format that is unknown, or that is meant for another type. */
export function hasFormat(name: string, value: unknown): boolean {
  const format = own(STANDARD, name) ?? own<unknown>(fullFormats, name) ?? true;
  const definition = typeof format === 'object' && !(format instanceof RegExp) ? format : { validate: format };
  const { type = 'string', validate } = definition as { type?: string; validate: unknown };
  if (typeof value !== type) return true;
  if (validate instanceof RegExp) return String(value).search(validate) !== -1;
  return typeof validate !== 'function' || Boolean(validate(value));
}
