import type { BindingRef } from '../events.ts';
import { type Message, routingKeys } from '../message.ts';
import type { Queue } from '../queues/queue.ts';
import type { Vhost } from '../vhost.ts';
import type { Binding } from './binding.ts';
import type { Exchange } from './exchange.ts';
import { nearestBinding } from './nearest.ts';

/** The queues that a message reaches, each once. `mandatory` only says, for the event, whether it would come back. */
export function route(exchange: Exchange, message: Message, mandatory = false): Queue[] {
  const { vhost } = exchange;
  const visited = [exchange];
  const queues = exchange.name === '' ? routeByName(exchange, message) : followBindings(visited, message);
  if (queues.length > 0 || !vhost.runtime.observe) return queues;
  const nearest = nearestBinding(visited, message);
  vhost.runtime.observe({
    type: 'unroutable',
    vhost: vhost.name,
    message: message.content.id,
    exchange: exchange.name,
    key: message.key,
    returned: mandatory,
    ...(nearest && { nearest }),
  });
  return queues;
}

function routeByName(exchange: Exchange, message: Message): Queue[] {
  const { vhost } = exchange;
  const queues = message.annotations?.copyKeys
    ? [...new Set(routingKeys(message))].flatMap((name) => queueNamed(vhost, name))
    : queueNamed(vhost, message.key);
  if (vhost.runtime.observe && queues.length > 0)
    report(
      exchange,
      message,
      queues.map((queue) => queue.implicitBinding),
    );
  return queues;
}

function queueNamed({ queues, replyQueues }: Vhost, name: string): Queue[] {
  const queue = queues.get(name) ?? replyQueues.get(name);
  return queue ? [queue] : [];
}

/** Adds to `visited` every exchange that the message passes through. */
function followBindings(visited: Exchange[], message: Message): Queue[] {
  const first = visited[0] as Exchange;
  const { vhost } = first;
  const mark = ++vhost.runtime.last.route;
  // Most messages reach one queue, and an empty array makes room for seventeen at its first push.
  let queues: Queue[] | undefined;
  first.routeMark = mark;
  for (const exchange of visited) {
    const matched = exchange.matcher.match(message);
    for (const { destination } of matched) {
      if (destination.routeMark === mark) continue;
      destination.routeMark = mark;
      if (destination.kind !== 'queue') visited.push(destination);
      else if (queues) queues.push(destination);
      else queues = [destination];
    }
    if (matched.length > 0) {
      if (vhost.runtime.observe) report(exchange, message, refsOf(matched));
      continue;
    }
    const alternate = exchange.alternate === undefined ? undefined : vhost.exchanges.get(exchange.alternate);
    if (!alternate || alternate.routeMark === mark) continue;
    alternate.routeMark = mark;
    visited.push(alternate);
    report(exchange, message, [], alternate.name);
  }
  return queues ?? [];
}

function refsOf(bindings: readonly Binding[]): BindingRef[] {
  return (bindings.length > 1 ? [...new Set(bindings)] : bindings).map((binding) => binding.ref);
}

function report({ vhost, name }: Exchange, message: Message, matched: BindingRef[], alternate?: string): void {
  const { key, content } = message;
  const event = { type: 'routed', vhost: vhost.name, message: content.id, exchange: name, key, matched } as const;
  vhost.runtime.observe?.(alternate === undefined ? event : { ...event, alternate });
}
