import type { Place } from '../place.js';
import { compileAt, compileMade } from '../validator/compile.js';
import { fromAvro, isAvroRecord } from './avro.js';
import { contained, namedParts } from './openapi.js';
import { isForeignFile, type Part } from './part.js';

const JSON_SCHEMA = /^$|vnd\.aai\.asyncapi|vnd\.oai\.openapi|application\/schema\+/;

/** Each message of each channel, in AsyncAPI 2 or 3. Messages and schemas that are only components come after. */
export function asyncApiParts(document: Place): Part[] {
  const components = document.at('components');
  const channels = document.at('channels').entries();
  const read = /^3/.test(String(document.map.asyncapi)) ? channelOfVersion3 : channelOfVersion2;
  const carried = channels.flatMap(([key, channel]) => contained(key, () => read(key, channel.resolved(), document)));
  const isCarried = (key: string): boolean => carried.some(({ name }) => name.split(' ').includes(key));
  const messages = components.at('messages').entries();
  const loose = messages.filter(([key]) => !isCarried(key)).flatMap(([key, message]) => messageParts(key, message));
  // With channels, a message's payload is what is meant by the name that the two share.
  const isTaken = (name: string): boolean => messages.some(([key]) => key.toLowerCase() === name.toLowerCase());
  return [...carried, ...loose, ...namedParts(components.at('schemas')).filter(({ name }) => !isTaken(name))];
}

const lastStep = (place: Place): string[] => place.texts('$ref').map((reference) => reference.replace(/^.*[/#]/, ''));

function channelOfVersion2(address: string, channel: Place): Part[] {
  return ['publish', 'subscribe']
    .filter((action) => channel.at(action).map.message)
    .flatMap((action) => {
      const written = channel.at(action).at('message');
      const choices = written.resolved().at('oneOf').entries();
      return (choices.length > 0 ? choices.map(([, one]) => one) : [written]).flatMap((message) => {
        const [label = ''] = [...lastStep(message), ...message.texts('messageId', 'name')];
        return messageParts(`${address} ${action} ${label}`.trim(), message, channel.at(action).texts('operationId'), [
          address,
        ]);
      });
    });
}

function channelOfVersion3(key: string, channel: Place, document: Place): Part[] {
  const [address = key] = channel.texts('address');
  const operations = document
    .at('operations')
    .entries()
    .map(([id, operation]) => ({ id, operation: operation.resolved() }))
    .filter(({ operation }) => lastStep(operation.at('channel')).includes(key));
  return channel
    .at('messages')
    .entries()
    .flatMap(([name, message]) => {
      const carrying = operations.filter(({ operation }) => {
        const listed = operation.at('messages').entries();
        return !operation.map.messages || listed.some(([, one]) => lastStep(one).includes(name));
      });
      const ids = carrying.flatMap(({ id, operation }) => [id, ...operation.texts('action')]);
      return messageParts(`${address} ${name}`, message, [key, ...ids], [address]);
    });
}

function messageParts(name: string, written: Place, ids: string[] = [], routes: string[] = []): Part[] {
  const parts = contained(name, () => [{ name, ...payloadOf(written.resolved()) }]);
  return parts.map((part) => ({ ...part, aliases: [...ids, ...(part.aliases ?? [])], routes }));
}

function payloadOf(message: Place): Omit<Part, 'name'> {
  const aliases = message.texts('messageId', 'name');
  const written = message.at('payload');
  if (written.value === undefined) return { schema: null, aliases };
  // A file in another language is not to be read as YAML.
  const target = written.texts('$ref').some(isForeignFile) ? written : written.resolved();
  const traits = message.at('traits').entries();
  const holders = [target, ...traits.map(([, trait]) => trait.resolved()), message];
  const [format = ''] = holders.flatMap((holder) => holder.texts('schemaFormat'));
  const place = target.map.schemaFormat !== undefined && 'schema' in target.map ? target.at('schema') : written;
  const avro = async (): ReturnType<typeof compileMade> => {
    const { value = null, source } = place.resolved();
    return compileMade(fromAvro(value, source.file), source.file);
  };
  if (/avro/.test(format) || isAvroRecord(target.value)) return { schema: avro, aliases };
  return JSON_SCHEMA.test(format)
    ? { schema: () => compileAt(place), aliases }
    : { schema: null, isForeign: true, aliases };
}
