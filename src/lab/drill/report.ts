// The debrief as plain data, which the page draws and markdown.ts writes out.
import type { Debrief } from '../../drills/protocol.ts';
import { rulesOf } from '../../drills/releases.ts';
import { timeOfDay } from '../words/dashboard.ts';
import { debrief as words } from '../words/debrief.ts';
import { sightName, span } from '../words/drill.ts';
import { number } from '../words/numbers.ts';
import { plain, type Sentence, strong } from '../words/sentence.ts';
import { type Dossier, worded } from './desk.ts';
import { type Note, notesOf } from './notes.ts';

export type Block =
  | { kind: 'text'; sentence: Sentence }
  | { kind: 'steps' | 'list'; items: Sentence[] }
  | { kind: 'yaml'; text: string }
  | { kind: 'links'; links: { title: string; url: string }[] };

export interface Report {
  title: string;
  outcome: string;
  figures: { label: string; value: string; tone: 'good' | 'bad' | '' }[];
  sections: { title: string; blocks: Block[] }[];
}

/** These open at their end, so the line that is the clue may never have been on the screen. */
const LONG = ['logs', 'broker-log', 'packets'];

function tilesOf(dossier: Dossier, figures: Debrief['figures']): Report['figures'] {
  const { recoveredIn, done, accepted } = figures;
  const units = plain(worded(dossier, dossier.text.unit[1])).replace(/^./, (first) => first.toUpperCase());
  const count = (kind: 'lost' | 'doubled' | 'parked' | 'waiting' | 'missing') => ({
    label: words[kind](units),
    value: number(figures[kind]),
  });
  const { file, briefing } = dossier.incident;
  const misses = {
    wrongSuspects: new Set(file.named.flatMap(({ suspect }) => (suspect === briefing.cause ? [] : suspect))).size,
    failedFixes: file.verdicts.filter(({ violation }) => violation).length,
  };
  return [
    recoveredIn === undefined
      ? { label: words.recovered, value: words.notRecovered, tone: 'bad' }
      : { label: words.recovered, value: span(recoveredIn), tone: '' },
    ...(['lost', 'doubled'] as const).map(
      (kind) => ({ ...count(kind), tone: figures[kind] > 0 ? 'bad' : 'good' }) as const,
    ),
    ...(['missing', 'parked', 'waiting'] as const).flatMap((kind) =>
      figures[kind] > 0 ? ({ ...count(kind), tone: '' } as const) : [],
    ),
    { label: words.done(units), value: words.share(done, accepted), tone: '' },
    ...(['wrongSuspects', 'failedFixes'] as const).flatMap((kind) =>
      misses[kind] > 0 ? ({ label: words[kind], value: number(misses[kind]), tone: '' } as const) : [],
    ),
  ];
}

/** `link` reproduces the incident. */
export function reportOf(
  dossier: Dossier,
  { figures, betterAlert }: Pick<Debrief, 'figures' | 'betterAlert'>,
  link: string,
): Report {
  const { incident, text, title, lessons } = dossier;
  const { briefing, file, guidance } = incident;
  const { cause, clues, opened } = briefing;
  const { story, remedy, otherFlaws, alert } = text.causes[cause] ?? {};
  const prose = (sentence: Sentence): Block => ({ kind: 'text', sentence });
  const path = clues.map(({ name, lead }) => {
    const seen = file.found.find(({ clue }) => clue === name);
    const place = lead.at === 'terminal' ? sightName(lead) : [strong(plain(sightName(lead)))];
    const elsewhere = seen && plain(sightName(seen.sight)) !== plain(place) ? sightName(seen.sight) : undefined;
    const yours = seen ? words.seen(seen.at - opened, elsewhere, LONG.includes(seen.sight.at)) : [words.unseen];
    return [...words.clue(place, worded(dossier, text.clues[name]?.found)), ...yours];
  });
  const looks = file.looks.map(({ at, sight }) => ({
    at,
    sentence: words.looked(sightName(sight), sight.at === 'terminal'),
  }));
  const deeds = notesOf(dossier).filter(({ kind }) => kind !== 'clue');
  // With the clock paused, looks and deeds share a time, and nothing says which came first. So each has its own list.
  const timeline = (moments: Pick<Note, 'at' | 'sentence'>[]): Block[] => [
    { kind: 'list', items: moments.map(({ at, sentence }) => [strong(timeOfDay(at)), ' ', ...sentence]) },
  ];
  const links = [
    ...lessons.map((each) => ({ ...each, url: new URL(each.url, link).href })),
    { title: words.again, url: link },
  ];
  return {
    title: words.title(title),
    outcome: words.outcome(guidance.diagnosis, file.named.at(-1)?.suspect === cause, guidance.verified),
    figures: tilesOf(dossier, figures),
    sections: [
      {
        title: words.story,
        blocks: [prose([strong(plain(worded(dossier, text.suspects[cause]?.label)))]), prose(worded(dossier, story))],
      },
      {
        title: words.remedy,
        blocks: [remedy, otherFlaws].flatMap((each) => (each ? prose(worded(dossier, each)) : [])),
      },
      { title: words.path, blocks: [{ kind: 'steps', items: path }] },
      {
        title: words.alert(betterAlert.firesAt !== undefined),
        blocks: [
          prose(worded(dossier, alert)),
          prose([words.firesAt(betterAlert.firesAt, opened)]),
          { kind: 'yaml', text: rulesOf(betterAlert) },
        ],
      },
      { title: words.looks, blocks: timeline(looks) },
      { title: words.timeline, blocks: timeline(deeds) },
      { title: words.lessons, blocks: [{ kind: 'links', links }] },
    ],
  };
}
