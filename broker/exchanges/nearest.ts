import type { BindingRef, Mismatch } from '../events.ts';
import type { Message } from '../message.ts';
import type { Exchange } from './exchange.ts';
import { compareKeys } from './key-distance.ts';
import type { Miss } from './matcher.ts';

/** The binding that the sender of an unroutable message most likely meant. The oldest wins a tie. */
export function nearestBinding(
  visited: Exchange[],
  message: Message,
): { binding: BindingRef; mismatch: Mismatch } | undefined {
  let best: [BindingRef, Miss] | undefined;
  for (const exchange of visited) {
    for (const [binding, miss] of missesAt(exchange, message)) {
      if (!miss) continue;
      if (!best || (miss.parts - best[1].parts || miss.characters - best[1].characters) < 0) best = [binding, miss];
    }
  }
  return best && { binding: best[0], mismatch: best[1].mismatch };
}

function* missesAt(exchange: Exchange, message: Message): Generator<[BindingRef, Miss | undefined]> {
  const { matcher, vhost } = exchange;
  if (exchange.name === '') {
    for (const queue of vhost.queues.values())
      yield [queue.implicitBinding, compareKeys(queue.name, message.key, false)];
  } else if (matcher.explain && matcher.match(message).length === 0) {
    for (const binding of exchange.outgoing.values()) yield [binding.ref, matcher.explain(binding, message)];
  }
}
