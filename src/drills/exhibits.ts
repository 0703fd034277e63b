// What each view shows, and which clues a look finds.
import { nodeLog } from '../ops/log/log.ts';
import { siteOf } from '../sandbox/shell-site.ts';
import type { Clue, Exhibit, Lead, Sight, View } from './evidence.ts';
import type { Answer } from './protocol.ts';
import type { System } from './system.ts';

const LINES_SHOWN = 2_000;

function latest<Line>(all: readonly Line[]): [shown: Line[], omitted: number] {
  return [all.slice(-LINES_SHOWN), Math.max(0, all.length - LINES_SHOWN)];
}

export function exhibitOf(view: View, system: System): Exhibit {
  switch (view.at) {
    case 'broker-log': {
      const [lines, omitted] = latest(nodeLog(siteOf(system.simulation).site, view.node).split(/(?<=\n)/));
      return { at: view.at, text: lines.join(''), omitted };
    }
    case 'logs': {
      const [lines, omitted] = latest(system.logs.of(view.service));
      return { at: view.at, lines, omitted };
    }
    case 'threads':
      return { at: view.at, dumps: system.fleet.of(view.service).map((replica) => system.waits.dump(replica)) };
    case 'packets': {
      const [packets, omitted] = latest(system.packets.filter(({ t }) => t <= system.now).sort((a, b) => a.t - b.t));
      return { at: view.at, packets, omitted };
    }
    default:
      return { at: view.at };
  }
}

/** `shown` is a view's exhibit, or a command's output. */
export function cluesIn(sight: Sight, shown: Exhibit | string, system: System): Answer<unknown>['found'] {
  const broker = system.world.statistics.snapshots.at(-1);
  return Object.entries(system.setting.clues).flatMap(([clue, { leads, holds }]) => {
    if (broker && holds?.(broker) === false) return [];
    return leads.some((lead) => fits(lead, sight, shown, system.now)) ? [{ clue, sight }] : [];
  });
}

function printed(lead: Lead, typed: string, output: string): boolean {
  // Help names every column and alarm, and tells nothing of this system.
  if (/\bhelp\b/.test(typed) || /^Usage\b/m.test(output)) return false;
  // The broker's log is a file too.
  if (lead.at !== 'terminal' && lead.at !== 'broker-log') return false;
  return typeof lead.shows === 'function' ? lead.shows(output, typed) : lead.shows.test(output);
}

function fits(lead: Lead, sight: Sight, shown: Exhibit | string, now: number): boolean {
  if (typeof shown === 'string') return sight.at === 'terminal' && printed(lead, sight.line, shown);
  if ('service' in lead && 'service' in sight && lead.service !== sight.service) return false;
  switch (lead.at) {
    case 'dashboard':
      return sight.at === lead.at && sight.page === lead.page && (!lead.detail || sight.detail === true);
    case 'broker-log':
      return shown.at === lead.at && lead.shows.test(shown.text);
    case 'logs':
      return shown.at === lead.at && shown.lines.some(({ text }) => lead.shows.test(text));
    case 'threads':
      return shown.at === lead.at && lead.shows(shown.dumps, now);
    case 'packets':
      return shown.at === lead.at && lead.shows(shown.packets);
    default:
      return sight.at === lead.at;
  }
}

/** The looks that would find a clue. */
export function sightsOf({ leads }: Clue, firstNode: string): Sight[] {
  return leads.map((lead): Sight => {
    const { shows, ...sight } = { shows: undefined, ...lead };
    return sight.at === 'broker-log' ? { node: firstNode, ...sight } : sight;
  });
}
