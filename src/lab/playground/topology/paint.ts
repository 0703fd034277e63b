// Paints a drawing on a canvas, with less detail the further off it is: there may be 20,000 queues in view.
import { curveBasis, line } from 'd3-shape';
import type { Place } from '../../../playground/atlas.ts';
import { map as words } from '../../words/topology.ts';
import { BLOCK_TITLE, type Drawing, nameOf, type Point, type Rectangle } from './drawing.ts';

export interface Picture {
  drawing: Drawing;
  centre: Place | undefined;
  faulty: ReadonlySet<Place>;
}

type Context = CanvasRenderingContext2D;
type Theme = (name: string) => string;

/** Below this scale a name cannot be read. */
const LEGIBLE = 0.45;
const HEXAGON_POINT = 14;

/** `view` is the part of the drawing that shows, at `scale` pixels to each of its own. */
export function paint(context: Context, { drawing, centre, faulty }: Picture, view: Rectangle, scale: number): void {
  const style = getComputedStyle(context.canvas);
  const values = new Map<string, string>();
  const theme: Theme = (name) =>
    values.get(name) ?? (values.set(name, style.getPropertyValue(`--${name}`)).get(name) as string);
  const shows = ({ x, y, width, height }: Rectangle): boolean =>
    x < view.x + view.width && x + width > view.x && y < view.y + view.height && y + height > view.y;
  Object.assign(context, { textAlign: 'center', textBaseline: 'middle', lineJoin: 'round' });

  const washOf = (place?: Place): string => theme(!place ? 'wash' : faulty.has(place) ? 'bad-wash' : 'accent-wash');
  const blocks = drawing.blocks.filter(shows);
  for (const { x, y, width, height, place } of blocks) {
    context.fillStyle = washOf(place);
    context.fillRect(x, y, width, height);
  }
  for (const arrow of drawing.arrows) paintArrow(context, theme, arrow);
  for (const arrow of drawing.arrows) if (arrow.label) paintLabel(context, theme, arrow);
  const marks = drawing.marks.filter(shows);
  if (scale >= LEGIBLE || blocks.length === 0) {
    for (const mark of marks) paintMark(context, theme, mark, mark.place === centre, faulty.has(mark.place));
  } else {
    for (const bad of [false, true]) {
      context.fillStyle = theme(bad ? 'bad' : 'wire');
      for (const { place, x, y, width, height } of marks)
        if (faulty.has(place) === bad) context.fillRect(x, y, width, height);
    }
  }
  // A block's title keeps a size that can be read, and from far off lies over its first queues.
  const size = Math.max(15, 10 / scale);
  context.font = `600 ${size}px ${theme('sl-font')}`;
  for (const { x, y, width, place } of blocks.filter(({ width }) => width > 4 * size)) {
    const title = place ? (faulty.has(place) ? '! ' : '') + nameOf(place) : words.unfed;
    const height = Math.max(BLOCK_TITLE, 1.4 * size);
    context.fillStyle = washOf(place);
    context.fillRect(x, y, width, height);
    context.fillStyle = theme('ink');
    context.fillText(fitted(context, title, width - 8), x + width / 2, y + height / 2);
  }
}

function paintMark(context: Context, theme: Theme, mark: Drawing['marks'][number], lit: boolean, bad: boolean): void {
  const { place, x, y, width, height } = mark;
  const isQueue = place.kind === 'queue';
  context.beginPath();
  if (isQueue) context.roundRect(x, y, width, height, 8);
  else {
    const xs = [
      x,
      x + HEXAGON_POINT,
      x + width - HEXAGON_POINT,
      x + width,
      x + width - HEXAGON_POINT,
      x + HEXAGON_POINT,
    ];
    for (const [i, share] of [0.5, 0, 0, 0.5, 1, 1].entries()) context.lineTo(xs[i] as number, y + share * height);
    context.closePath();
  }
  context.fillStyle = theme(bad ? 'bad-wash' : isQueue ? 'paper' : 'accent-wash');
  context.strokeStyle = theme(bad ? 'bad' : isQueue ? 'outline' : 'accent');
  context.lineWidth = lit ? 3.2 : 1.3;
  context.fill();
  context.stroke();
  const middle = { x: x + width / 2, y: y + height / 2 };
  context.font = `600 13px ${theme('sl-font')}`;
  context.fillStyle = theme('ink');
  context.fillText(fitted(context, (bad ? '! ' : '') + nameOf(place), width - 20), middle.x, middle.y - 7);
  context.font = `11px ${theme('sl-font')}`;
  context.fillStyle = theme('muted');
  context.fillText(place.row.type, middle.x, middle.y + 9);
}

function paintArrow(context: Context, theme: Theme, { points, dashed }: Drawing['arrows'][number]): void {
  Object.assign(context, { strokeStyle: theme('wire'), fillStyle: theme('wire'), lineWidth: 1.5 });
  context.setLineDash(dashed ? [5, 4] : []);
  context.beginPath();
  line<Point>(
    ({ x }) => x,
    ({ y }) => y,
  )
    .curve(curveBasis)
    .context(context)(points);
  context.stroke();
  context.setLineDash([]);
  const [before, tip] = points.slice(-2) as [Point, Point];
  const angle = Math.atan2(tip.y - before.y, tip.x - before.x);
  context.beginPath();
  context.moveTo(tip.x, tip.y);
  for (const turn of [-0.45, 0.45])
    context.lineTo(tip.x - 10 * Math.cos(angle + turn), tip.y - 10 * Math.sin(angle + turn));
  context.fill();
}

function paintLabel(context: Context, theme: Theme, { label, at, dashed }: Drawing['arrows'][number]): void {
  context.font = `11.5px ${theme(dashed ? 'sl-font' : 'sl-font-mono')}`;
  const width = context.measureText(label).width + 14;
  context.beginPath();
  context.roundRect(at.x - width / 2, at.y - 10, width, 20, 10);
  Object.assign(context, { fillStyle: theme('paper'), strokeStyle: theme('line'), lineWidth: 1 });
  context.fill();
  context.stroke();
  context.fillStyle = theme(dashed ? 'muted' : 'ink');
  context.fillText(label, at.x, at.y + 0.5);
}

/** Names often differ only at their ends, so it is the middle that goes. */
function fitted(context: Context, text: string, room: number): string {
  const { width } = context.measureText(text);
  const half = Math.max(1, Math.floor((text.length * room) / width / 2) - 1);
  return width <= room ? text : `${text.slice(0, half)}…${text.slice(-half)}`;
}
