/** An input schema, in which only the named fields must be given. */
export function inputOf<const Properties extends object, const Required extends readonly (keyof Properties)[] = []>(
  properties: Properties,
  required: Required = [] as never,
) {
  return { type: 'object', properties, required, additionalProperties: false } as const;
}

/** An output schema, in which every field is always there. */
export function outputOf<const Properties extends object>(properties: Properties) {
  const required = Object.keys(properties) as (keyof Properties & string)[];
  return { type: 'object', properties, required, additionalProperties: false } as const;
}

export function texts(description: string) {
  return { type: 'array', items: { type: 'string' }, description } as const;
}

export const text = (description: string) => ({ type: 'string', description }) as const;
export const flag = (description: string) => ({ type: 'boolean', description }) as const;
