// The stage knows things by name. This finds the thing of a mark, and the mark of a thing.
import type { End } from '../../playground/connect.ts';
import { DECLARED, type Sketch } from '../../playground/sketch.ts';
import { onStage, stageVhost } from '../../playground/staging.ts';
import { type Thing, twinOf } from '../../playground/things.ts';
import type { Target } from '../../stage/frame.ts';

export const NODES = ':is(.actors, .exchanges, .queues) > [data-node]';

export const MARKS = `${NODES}, .bindings > [data-target]`;

const NODE_KINDS = { actors: 'actor', exchanges: 'exchange', queues: 'queue' } as const;

/** An exchange or a queue that is drawn but not declared, such as a built-in one, is made up. */
export function endOf(sketch: Sketch, mark: Element): End | undefined {
  const [kind, name = ''] = mark.getAttribute('data-node')?.split(/:(.*)/s) ?? [];
  const shown = onStage(sketch);
  const find = <Item extends End['item']>(items: readonly Item[]) =>
    items.find((item) => item.name === name && shown(item));
  const madeUp = { ...DECLARED, vhost: stageVhost(sketch), name };
  if (kind === 'queue') return { section: 'queues', item: find(sketch.queues) ?? madeUp };
  if (kind === 'exchange')
    return { section: 'exchanges', item: find(sketch.exchanges) ?? { ...madeUp, type: 'direct', internal: false } };
  const item = kind === 'actor' && find(sketch.actors);
  return item ? { section: 'actors', item } : undefined;
}

export function thingOf(sketch: Sketch, mark: Element): Thing | undefined {
  const target = targetOf(mark);
  if (target?.kind !== 'binding') {
    const end = endOf(sketch, mark);
    return end && twinOf(sketch, end);
  }
  const { source } = target.binding;
  const shown = onStage(sketch);
  const vhost = sketch.bindings.find((each) => each.source === source && shown(each))?.vhost ?? '/';
  return twinOf(sketch, { section: 'bindings', item: { vhost, arguments: {}, ...target.binding } });
}

export const targetOf = (mark: Element): Target | undefined =>
  JSON.parse(mark.getAttribute('data-target') ?? 'null') ?? undefined;

/** Of the two diagrams, in the one that shows. */
export const marksIn = (stage: Element): SVGElement[] =>
  [...stage.querySelectorAll<SVGElement>(MARKS)].filter(
    (mark) => getComputedStyle(mark.ownerSVGElement as Element).display !== 'none',
  );

export function markOf(stage: Element, sketch: Sketch, thing: Thing): SVGElement | undefined {
  if (thing.section === 'policies' || thing.section === 'vhosts' || !onStage(sketch)(thing.item)) return undefined;
  const marks = marksIn(stage);
  if (thing.section !== 'bindings')
    return marks.find(({ dataset }) => dataset.node === `${NODE_KINDS[thing.section]}:${thing.item.name}`);
  const alone = { ...sketch, bindings: [thing.item] };
  return marks.find((mark) => !mark.dataset.node && thingOf(alone, mark));
}
