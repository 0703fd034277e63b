// The playground's import, export, map and "where would this message go?".
import { counted, number } from './numbers.ts';
import { exchangeName } from './reasons.ts';
import { code, type Sentence, say, strong } from './sentence.ts';

export const showMore = (left: number): string => `Show more (${number(left)} left)`;

export const importing = {
  heading: 'Bring your own topology',
  choose: 'Choose definitions.json',
  orDrop: 'or drop it here',
  how: say`Export it from RabbitMQ 3.8 or later, of the whole cluster or one vhost: in the management UI under Overview, Export definitions, or with ${code('rabbitmqctl export_definitions definitions.json')}.`,
  privacy:
    'The file stays in this browser. Passwords, their hashes, and the settings of shovels and federation are dropped as it is read. It opens as a new sketch, and this one is kept.',
  reading: 'Reading…',
  done: (queues: number, exchanges: number, bindings: number): string =>
    `Imported ${counted(queues, 'queue')}, ${counted(exchanges, 'exchange')} and ${counted(bindings, 'binding')}.`,
  failed: (file: string, cause: Sentence): Sentence => say`${strong(file)} was not imported. ${cause}`,
};

export const exporting = {
  definitions: 'Definitions',
  aboutDefinitions: say`Vhosts, policies, exchanges, queues and bindings, for ${code('rabbitmqctl import_definitions')} or the management UI. It is for RabbitMQ 4. Users and their permissions are left out, so no password is overwritten.`,
  code: 'amqplib code',
  aboutCode: say`A program that declares the exchanges, queues and bindings on the broker at ${code('AMQP_URL')}.`,
  download: (file: string): string => `Download ${file}`,
  partial:
    'This is no backup. The exports lack what the broker refused, shovels, federation upstreams, limits and global parameters, and the ha- keys of mirroring, which 4.x refuses. The Review tab lists each.',
  moreLines: (lines: number): string => `… ${counted(lines, 'more line')} in the file`,
};

export const routing = {
  heading: 'Where would this message go?',
  vhost: 'Vhost',
  exchange: 'Exchange',
  defaultExchange: 'empty for the default exchange',
  key: 'Routing key',
  headers: 'Headers, as JSON',
  badHeaders: say`Write the headers as a JSON object, such as ${code('{"region": "eu"}')}.`,
  ask: 'Show its path',
  send: 'Send it on the stage',
  reaches: (queues: number): string => `It reaches ${counted(queues, 'queue')}.`,
  dropped: 'It reaches no queue. It is dropped, or returned if it is mandatory.',
  nearest: (destination: string, why: Sentence): Sentence =>
    say`The nearest binding leads to ${strong(destination)}: ${why}.`,
  refused: (reason: string): Sentence => say`The broker closes the channel: ${code(reason)}`,
  internal: (exchange: string): Sentence =>
    say`${strong(exchange)} is internal, so no client may publish to it. This is the path from another exchange.`,
  matched: (exchange: string, key: string, destination: string): Sentence =>
    say`At ${exchangeName(exchange)}, ${code(key)} matches: on to ${strong(destination)}.`,
  copied: (exchange: string, destination: string): Sentence =>
    say`At ${exchangeName(exchange)}: on to ${strong(destination)}.`,
  alternate: (exchange: string, alternate: string): Sentence =>
    say`At ${exchangeName(exchange)}, nothing matches: on to its alternate, ${strong(alternate)}.`,
  oneOfMany: (exchange: string): Sentence =>
    say`${strong(exchange)} picks one destination, and your broker may pick another.`,
  partial: (exchange: string): Sentence =>
    say`The import left out a binding of ${strong(exchange)}, so on your broker it may go further.`,
};

export const map = {
  search: 'Search names and keys',
  found: (count: number): string => counted(count, 'match', 'matches'),
  whole: 'Whole vhost',
  zoomIn: 'Zoom in',
  zoomOut: 'Zoom out',
  fit: 'Fit',
  canvas: 'Map of the topology. Arrow keys move it, and + and - zoom. Search lists all that it shows.',
  kinds: { queue: 'queue', exchange: 'exchange' },
  links: { 'dead-letter': 'dead letters', alternate: 'alternate' },
  defaultExchange: '(default)',
  unfed: 'By name only',
  overview: (queues: number, exchanges: number, grouped: boolean): string =>
    `${counted(queues, 'queue')} and ${counted(exchanges, 'exchange')}. ${grouped ? 'Each queue is under the first exchange that feeds it. ' : ''}Pick one to see what it is joined to. A ! marks a way to lose messages.`,
  path: 'The path of the message that you asked about.',
  notDrawn: (count: number): string => `${number(count)} more are listed and not drawn.`,
  incoming: 'From',
  outgoing: 'To',
  policy: 'Policy',
  arguments: 'Arguments',
  edit: 'Edit',
  toStage: 'Show on the stage',
};
