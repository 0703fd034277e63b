import { EPOCH } from '../../../sim/clock.ts';
import { lastOf, linesOf, notModelled, printed, Refusal } from '../../output.ts';
import { flagsOf } from '../flags.ts';
import { humanSize, shortTime } from '../format.ts';
import type { LiveComputer } from '../live.ts';
import { journalLine } from '../services.ts';
import type { Service } from '../state.ts';
import { type Commands, needRoot } from './command.ts';

const ARCHIVE = '/var/log/journal';

export const unitName = (typed: string): string => typed.replace(/\.service$/, '');

function entriesOf({ site }: LiveComputer, name: string, { journal, runs }: Service): string[] {
  const logged = site
    .events()
    .flatMap((event) => (event.type === 'logged' && event.actor === runs?.actor ? [event] : []))
    .flatMap(({ t, text }) => text.split('\n').map((line) => journalLine(EPOCH + t, name, line)));
  return (journal + logged.join('')).split('\n').slice(0, -1);
}

/** The lines of these units in order of time, as journalctl shows them: `bare`, or with their time and source. */
export function journalOf(computer: LiveComputer, units: string[], bare = false): string[] {
  const { services, hostname } = computer.machine;
  const timeOf = (line: string): number => Date.parse(line.slice(0, 24));
  return Object.entries(services)
    .flatMap(([name, service]) => (units.includes(name) ? entriesOf(computer, name, service) : []))
    .sort((a, b) => timeOf(a) - timeOf(b))
    .map((line) =>
      (bare ? line.slice(line.indexOf(': ') + 2) : `${shortTime(timeOf(line))} ${hostname}${line.slice(24)}`).trimEnd(),
    );
}

export const JOURNAL: Commands = {
  journalctl: {
    complete: (args, { machine }) => (/^-\w*u$/.test(args.at(-1) ?? '') ? Object.keys(machine.services) : ['-u']),
    run(call, computer) {
      const known =
        'u|unit= n|lines= o|output= r|reverse x e b f|follow l no-pager disk-usage vacuum-size= vacuum-time=';
      const flags = flagsOf('journalctl', call.args, known);
      const files = computer.files('root');
      const archived = files.exists(ARCHIVE) ? files.list(ARCHIVE).map((name) => `${ARCHIVE}/${name}`) : [];
      const size = humanSize(archived.reduce((sum, path) => sum + files.stat(path).size, 0));
      if (flags.has('disk-usage')) return printed(`Archived and active journals take up ${size} in the file system.\n`);
      if (flags.has('vacuum-size') || flags.has('vacuum-time')) {
        needRoot(call, 'Failed to delete archived journal: Permission denied');
        for (const path of archived) files.removeTree(path);
        return printed(`Vacuuming done, freed ${size} of archived journals from ${ARCHIVE}.\n`);
      }
      if (flags.operands.length > 0) throw new Refusal(`Failed to add match '${flags.operands[0]}': Invalid argument`);
      const count = flags.get('n');
      if (count && !/^\d+$/.test(count)) throw new Refusal(`Failed to parse lines '${count}'`);
      const style = flags.get('o') ?? 'short';
      if (style !== 'short' && style !== 'cat') throw notModelled(`journalctl -o ${style}`);
      const units = flags.has('u') ? flags.all('u').map(unitName) : Object.keys(computer.machine.services);
      const all = journalOf(computer, units, style === 'cat');
      const lines = lastOf(all, Number(count ?? (flags.has('f') ? 10 : all.length)));
      return printed(linesOf(flags.has('r') ? lines.reverse() : lines) || '-- No entries --\n');
    },
  },
};
