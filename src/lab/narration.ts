import { bisector } from 'd3-array';
import { messagesOf, type Trace, type TraceEvent } from '../sim/trace.ts';
import { tell } from './telling/events.ts';
import { tellFrame } from './telling/frames.ts';
import type { Told } from './telling/told.ts';
import { HTTP_API } from './words/admin.ts';
import { strong } from './words/sentence.ts';

export interface Line extends Told {
  /** Its event's place in the trace. */
  event: number;
  t: number;
  messages: number[];
}

export interface Narration {
  events: Line[];
  console: Line[];
  frames: Line[];
}

/** How many of some lines are about a trace's first so many events. */
export const linesBefore = bisector((line: Line) => line.event).left;

/** The trace in sentences. A message's story is the lines that are about it. */
export function narrate(trace: Trace, effects: Record<string, string> = {}): Narration {
  const narration: Narration = { events: [], console: [], frames: [] };
  const streams = trace.events.flatMap((event) =>
    event.type === 'queue-declared' && event.kind === 'stream' ? [event.queue] : [],
  );
  const isStream = (queue: string): boolean => streams.includes(queue);
  const showsFrames = trace.events.some((event) => event.type === 'sent' && event.cargo.kind === 'method');
  const clustered = trace.nodes.length > 1;
  const lives = new Map<string, number>();
  const blockedActors = new Map<number, string>();
  for (let index = trace.setup; index < trace.events.length; index++) {
    const event = trace.events[index] as TraceEvent;
    if (event.type === 'process-started') lives.set(event.actor, event.life);
    // The HTTP API's connections are the only ones that no actor holds.
    const name = ('actor' in event && event.actor) || HTTP_API;
    if (event.type === 'connection-blocked' && event.blocked) blockedActors.set(event.connection, name);
    else if (event.type === 'connection-blocked' || event.type === 'connection-closed')
      blockedActors.delete(event.connection);
    const life = lives.get(name) ?? 1;
    const actor = strong(life > 1 ? `${name} #${life}` : name);
    const place = { event: index, t: event.t };

    if (event.type === 'logged') {
      const tone = event.level === 'error' && { tone: 'bad' as const };
      narration.console.push({ ...place, ...tone, messages: [], sentence: [actor, ' ', event.text] });
      continue;
    }
    if (event.type === 'served' && !(event.service in trace.services)) continue;
    if (showsFrames && event.type === 'sent' && trace.actors[name]?.kind === 'program') {
      const sentence = tellFrame(event, actor);
      if (sentence) narration.frames.push({ ...place, messages: event.messages, sentence });
    }
    const messages = concernedBy(trace, index);
    // Without the rest of its message's story, a hop says too little or the wrong thing.
    if (trace.large && 'hop' in event && messages.length === 0) continue;
    const message = trace.messages[(messages[0] ?? 0) - 1];
    const blocked = blockedActors.values().some((each) => each === name);
    const told = tell(event, { actor, blocked, message, next: nextOf(trace, index), effects, isStream, clustered });
    if (!told) continue;
    narration.events.push({ ...place, ...told, messages });
    if (event.type === 'process-ended' && trace.actors[name]?.kind === 'program') {
      narration.console.push({ ...place, ...told, messages: [] });
    }
  }
  return narration;
}

function concernedBy(trace: Trace, index: number): number[] {
  const event = trace.events[index] as TraceEvent;
  if (!trace.large) return messagesOf(culprit(trace, index) ?? event);
  return messagesOf(event).filter((message) => !('hop' in event) || message === trace.large?.follows);
}

/** In a large run, the other messages of a burst come between a message's arrival and what the broker did with it. */
function nextOf({ events, large }: Trace, index: number): TraceEvent | undefined {
  if (!large || events[index]?.type !== 'arrived') return events[index + 1];
  const ours = (event: TraceEvent): boolean => !('message' in event) || event.message === large.follows;
  return events.find((event, place) => place > index && ours(event));
}

/** The frame whose arrival made the broker close a channel. */
function culprit({ events }: Trace, index: number): TraceEvent | undefined {
  const [previous, event] = [events[index - 1], events[index]];
  if (event?.type !== 'channel-closed' || (previous?.type !== 'arrived' && previous?.type !== 'published'))
    return undefined;
  return previous.t === event.t && previous.actor === event.actor ? previous : undefined;
}
