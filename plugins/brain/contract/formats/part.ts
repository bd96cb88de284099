import type { Schema } from '../validator/compile.js';

/** Something in a contract that a conflict's `at` can name. */
export interface Part {
  readonly name: string;
  /** Its payload's schema, or null for prose. Lazy, so one broken part spoils no other. */
  readonly schema: (() => Promise<Schema>) | null;
  /** Other words that name it, such as an operationId. */
  readonly aliases?: readonly string[];
  /** The templates of its URL or topic, such as `/v1/orders/{id}`. */
  readonly routes?: readonly string[];
  /** It describes a payload in a language that is not checked here, so a payload needs an assessment. */
  readonly isForeign?: boolean;
}

export const isForeignFile = (file: string): boolean =>
  /\.(proto|graphqls?|gql|thrift|avdl|xsd|wsdl|smithy|raml)$/i.test(file);
