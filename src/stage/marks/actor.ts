import type { ActorState } from '../actor-state.ts';
import { appendBox, joinNodes, type Layer, offer } from '../draw.ts';
import type { Frame } from '../frame.ts';
import { keyLabel, shorten } from '../measures.ts';
import { set } from '../set.ts';

const isBroken = ({ status }: ActorState): boolean => status === 'killed' || status === 'crashed';

/** The one line under an actor's name: what is wrong with it, or else how it works. */
function caption(name: string, actor: ActorState, { scene, words }: Frame): { text: string; class: string } {
  const { status } = words;
  if (isBroken(actor)) return { text: status[actor.status], class: 'note alarm' };
  if (actor.status === 'exited') return { text: status.exited, class: 'note' };
  if (actor.armed) return { text: status.armed, class: 'note alarm' };
  if (actor.refused) return { text: status.refused, class: 'note alarm' };
  if (scene.cluster.isBlocked(name)) return { text: status.blocked, class: 'note alarm' };
  if (actor.disconnected && actor.connections.size === 0) return { text: status.disconnected, class: 'note alarm' };
  if (actor.key !== undefined) return { text: keyLabel(actor.key), class: 'code key' };
  if (actor.title) return { text: shorten(words.processTitle(actor.title)), class: 'note' };
  const subscriptions = [...scene.consumers.values()].filter((consumer) => consumer.actor === name);
  const [first] = subscriptions;
  if (!first) return { text: status[actor.status], class: 'note' };
  const how = first.noAck ? status.autoAck : words.prefetch(first.prefetch);
  return { text: subscriptions.length > 1 ? words.several(subscriptions.length, how) : how, class: 'note' };
}

export function drawActors(layer: Layer, frame: Frame): void {
  const stateOf = (name: string): ActorState => frame.scene.actors.get(name) as ActorState;
  const marks = joinNodes(layer, frame, 'actor', (entered) => {
    appendBox(entered, 11);
    offer(entered, frame.words, ({ name }) => ({ kind: 'actor', name }));
    entered.append('text').attr('class', 'name').attr('y', -8);
    entered.append('text').attr('y', 10);
  });
  marks
    .classed('broken', ({ name }) => isBroken(stateOf(name)))
    .classed('absent', ({ name }) => stateOf(name).status === 'exited');
  set(marks.select('.name'), ({ name }) => ({
    text: shorten(name) + (stateOf(name).life > 1 ? ` #${stateOf(name).life}` : ''),
  }));
  set(marks.select('text:last-of-type'), ({ name }) => caption(name, stateOf(name), frame));
}
