import type { Trace, TraceEvent } from '../sim/trace.ts';
import type { Sketch } from './sketch.ts';
import { fitsStage, type Names, onStage, surroundings } from './staging.ts';

/** The trace with only the scenery that belongs on the stage, and the broker's reason for each declaration that it refused. */
export function dress(trace: Trace, sketch: Sketch): { trace: Trace; refusals: string[] } {
  const [setup, rest] = [trace.events.slice(0, trace.setup), trace.events.slice(trace.setup)];
  const shown = onStage(sketch);
  const names = fitsStage(sketch) ? undefined : namesInPlay(sketch, rest);
  const isDrawn = (kind: keyof Names, name: string): boolean => names?.[kind].has(name) ?? true;
  const belongs = (event: TraceEvent): boolean => {
    if (event.type === 'struck' || ('vhost' in event && !shown(event))) return false;
    if (event.type === 'bound')
      return isDrawn('exchange', event.binding.source) && isDrawn(event.binding.to, event.binding.destination);
    if ('queue' in event) return isDrawn('queue', event.queue);
    return event.type !== 'exchange-declared' || isDrawn('exchange', event.exchange);
  };
  const scenery = setup.filter(belongs);
  const deadLetterExchanges = Object.fromEntries(
    sketch.queues.flatMap((queue) => {
      const exchange = queue.arguments['x-dead-letter-exchange'];
      const drawn =
        typeof exchange === 'string' && shown(queue) && isDrawn('queue', queue.name) && isDrawn('exchange', exchange);
      return drawn ? [[queue.name, exchange]] : [];
    }),
  );
  return {
    trace: { ...trace, events: [...scenery, ...rest], setup: scenery.length, deadLetterExchanges },
    refusals: setup.flatMap((event) => (event.type === 'struck' && event.problem) || []),
  };
}

function namesInPlay(sketch: Sketch, events: TraceEvent[]): Names {
  const { exchange, queue } = surroundings(sketch);
  for (const each of [...sketch.actors.filter(onStage(sketch)), ...events]) {
    if ('exchange' in each) exchange.add(each.exchange);
    if ('queue' in each && each.queue !== undefined) queue.add(each.queue);
  }
  return { exchange, queue };
}
