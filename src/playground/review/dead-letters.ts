// Follows dead letters from queue to queue, by asking the broker where each would go.
import { type Envelope, wordsOf } from '../../../broker/index.ts';
import type { ExchangePlace, QueuePlace, Region } from '../atlas.ts';
import { addressOf, type Finding } from './findings.ts';

/** A dead-letter exchange that copies to thousands of queues, which all die into it, would take minutes. */
const MOST_HOPS = 1_000_000;

/** A message on its way out of a queue. All that are addressed alike share one, so each is routed once. */
interface Letter {
  envelope: Envelope;
  reaches: QueuePlace[];
  /** Its place on the path that is being followed, or -1 once all that it leads to has been seen. */
  depth?: number;
}

type Sample = Omit<Envelope, 'exchange'>;

/** Whether messages leave it as dead letters with no consumer's doing. */
export function shedsByItself({ inspection }: Region, { name, row }: QueuePlace): boolean {
  const { messageTtl, maxLength, maxBytes, overflow } = inspection.settings(name);
  const overflows = Math.min(maxLength, maxBytes) < Infinity && overflow !== 'reject-publish';
  return row.type !== 'stream' && (messageTtl < Infinity || overflows);
}

/** One message that each of its bindings is for, and one that is sent to it by name. */
function samplesFor({ name, incoming }: QueuePlace): Sample[] {
  const bound = incoming.flatMap((link): Sample[] => {
    if (link.kind !== 'binding') return [];
    const { 'x-match': _, ...headers } = link.binding.arguments ?? {};
    const words = wordsOf(link.binding.key).map((word) => (word === '*' || word === '#' ? 'any' : word));
    return [{ key: words.join('.'), ...(link.from.row.type === 'headers' && { headers }) }];
  });
  return bound.length > 0 ? bound : [{ key: name }];
}

export function followDeadLetters(region: Region): Finding[] {
  const findings: Finding[] = [];
  const letters = new Map<string, Letter>();
  const loops = new Set<string>();
  let hops = 0;

  const letterFrom = (queue: QueuePlace, { key, headers }: Sample): Letter | undefined => {
    const { deadLetterExchange: exchange, deadLetterKey } = region.inspection.settings(queue.name);
    if (exchange === undefined || !region.exchange.has(exchange)) return undefined;
    // Addresses that clients add are not in a binding, and the broker refuses them there as text.
    const envelope = {
      exchange,
      key: deadLetterKey ?? key,
      headers: headers && { ...headers, CC: undefined, BCC: undefined },
    };
    const id = JSON.stringify(envelope);
    const known = letters.get(id);
    if (known) return known;
    const letter = {
      envelope,
      reaches: region.inspection.route(envelope).map((name) => region.queue.get(name) as QueuePlace),
    };
    letters.set(id, letter);
    const { row, outgoing } = region.exchange.get(exchange) as ExchangePlace;
    // These two look at every binding for each message.
    hops += ['headers', 'fanout'].includes(row.type) ? outgoing.length : letter.reaches.length;
    return letter;
  };

  const reportLoop = (round: QueuePlace[]): void => {
    const queues = round.map(({ name }) => name);
    const id = JSON.stringify(queues.toSorted());
    hops += round.length;
    if (loops.has(id)) return;
    loops.add(id);
    const unattended = round.length === 1 || round.every((queue) => shedsByItself(region, queue));
    findings.push({
      topic: unattended ? 'dead-letter-loop' : 'retry-loop',
      about: addressOf(round[0] as QueuePlace),
      queues,
    });
  };

  /** Depth first, with a stack of its own: a chain may be thousands of queues long. */
  const follow = (first: Letter): void => {
    first.depth = 0;
    const path = [{ letter: first, tried: 0 }];
    for (let step = path.at(-1); step && hops < MOST_HOPS; step = path.at(-1)) {
      const queue = step.letter.reaches[step.tried++];
      const next = queue && letterFrom(queue, step.letter.envelope);
      if (!queue) {
        step.letter.depth = -1;
        path.pop();
      } else if (next && next.depth === undefined) {
        next.depth = path.length;
        path.push({ letter: next, tried: 0 });
      } else if (next?.depth !== undefined && next.depth >= 0) {
        const round = path.slice(next.depth).map(({ letter, tried }) => letter.reaches[tried - 1] as QueuePlace);
        reportLoop([queue, ...round.slice(0, -1)]);
      }
    }
  };

  for (const queue of region.queue.values()) {
    if (hops >= MOST_HOPS) {
      return [
        ...findings,
        { topic: 'loops-unchecked', about: { vhost: region.vhost, kind: 'vhost', name: region.vhost } },
      ];
    }
    const own = samplesFor(queue).flatMap((sample) => letterFrom(queue, sample) ?? []);
    const lost = own.find(({ reaches }) => reaches.length === 0)?.envelope;
    if (lost)
      findings.push({
        topic: 'dead-letters-unroutable',
        about: addressOf(queue),
        exchange: lost.exchange,
        key: lost.key,
      });
    for (const letter of own) if (letter.depth === undefined) follow(letter);
  }
  return findings;
}
