import { linesOf, notModelled, printed, Refusal } from '../../output.ts';
import type { Call, Output } from '../../shell/host.ts';
import { candidateOf, install, priorityOf, remove, suitsRabbitmq } from '../apt.ts';
import { RABBITMQ_UNIT } from '../debian.ts';
import { treeOf } from '../files.ts';
import { type Flags, flagsOf } from '../flags.ts';
import { table } from '../format.ts';
import type { LiveComputer } from '../live.ts';
import { ERLANG_PACKAGE, OFFERS, type Offer } from '../packages.ts';
import type { Machine } from '../state.ts';
import { fitsPattern } from '../wildcards.ts';
import { type Commands, type MachineCommand, needRoot } from './command.ts';

const FAILED = 100;
const CACHE = '/var/cache/apt/archives';

type Verb = (names: string[], computer: LiveComputer, flags: Flags) => string[];

function packageNamed(typed: string): string {
  const name = /^erlang(?:$|-|\*)/.test(typed)
    ? ERLANG_PACKAGE
    : [...OFFERS.keys()].find((known) => fitsPattern(typed, known));
  if (!name) throw new Refusal(`E: Unable to locate package ${typed}`, FAILED);
  return name;
}

const packagesNamed = (typed: string[]): string[] =>
  typed.length > 0 ? [...new Set(typed.map(packageNamed))] : [...OFFERS.keys()];
const offersOf = (name: string): Offer[] => OFFERS.get(name) ?? [];
const installedOffer = ({ packages }: Machine, name: string): Offer | undefined =>
  offersOf(name).find(({ version }) => version === packages[name]);

function wantedOffer(machine: Machine, typed: string): [string, Offer] {
  const [given = '', pattern] = typed.split('=');
  const name = packageNamed(given);
  const offer = pattern
    ? offersOf(name).find(({ version }) => fitsPattern(pattern, version))
    : candidateOf(machine, name);
  if (!offer) throw new Refusal(`E: Version '${pattern}' for '${given}' was not found`, FAILED);
  return [name, offer];
}

function installAll(wanted: Map<string, Offer>, computer: LiveComputer, again = false): string[] {
  const { machine } = computer;
  if (wanted.has(RABBITMQ_UNIT) || machine.rabbitmq === 'package') {
    const present = installedOffer(machine, ERLANG_PACKAGE);
    const erlang =
      wanted.get(ERLANG_PACKAGE) ??
      (present && suitsRabbitmq(present) ? present : candidateOf(machine, ERLANG_PACKAGE));
    if (!suitsRabbitmq(erlang)) {
      const needs = `${RABBITMQ_UNIT} : Depends: ${ERLANG_PACKAGE} (>= 1:26.0, < 1:29.0) but ${erlang.version} is to be installed`;
      throw new Refusal(
        `The following packages have unmet dependencies:\n ${needs}\nE: Unable to correct problems.`,
        FAILED,
      );
    }
    if (erlang !== present) wanted.set(ERLANG_PACKAGE, erlang);
  }
  return [...OFFERS.keys()].flatMap((name) => {
    const offer = wanted.get(name);
    if (!offer) return [];
    if (offer === installedOffer(machine, name) && !again)
      return [`${name} is already the newest version (${offer.version}).`];
    if (computer.free === 0) throw new Refusal(`E: You don't have enough free space in ${CACHE}/.`, FAILED);
    install(computer, name, offer);
    return [`Setting up ${name} (${offer.version}) ...`];
  });
}

const removal =
  (purge: boolean): Verb =>
  (typed, computer, flags) => {
    const { packages } = computer.machine;
    const named = typed.map(packageNamed);
    // What depends on a package goes with it.
    const going = [RABBITMQ_UNIT, ERLANG_PACKAGE].filter(
      (name) => packages[name] && (named.includes(name) || named.includes(ERLANG_PACKAGE)),
    );
    const lines = going.map((name) => `Removing ${name} (${packages[name]}) ...`);
    for (const name of going) remove(computer, name, purge || flags.has('purge'));
    return lines.length > 0 ? lines : named.map((name) => `Package '${name}' is not installed, so not removed`);
  };

const upgrade: Verb = (_, computer) => {
  const { machine } = computer;
  const behind = Object.keys(machine.packages).filter(
    (name) => candidateOf(machine, name) !== installedOffer(machine, name),
  );
  const kept = behind.filter(
    (name) =>
      machine.held.includes(name) || (machine.rabbitmq === 'package' && !suitsRabbitmq(candidateOf(machine, name))),
  );
  const moving = behind.filter((name) => !kept.includes(name));
  return [
    ...(kept.length > 0 ? ['The following packages have been kept back:', `  ${kept.join(' ')}`] : []),
    `${moving.length} upgraded, 0 newly installed, 0 to remove and ${kept.length} not upgraded.`,
    ...installAll(new Map(moving.map((name) => [name, candidateOf(machine, name)])), computer),
  ];
};

const holding =
  (held: boolean): Verb =>
  (typed, { machine }) => {
    if (typed.length === 0) throw new Refusal('E: No packages found', FAILED);
    const named = packagesNamed(typed);
    machine.held = [...machine.held.filter((name) => !named.includes(name)), ...(held ? named : [])];
    return named.map((name) => (held ? `${name} set on hold.` : `Canceled hold on ${name}.`));
  };

const CHANGES: Record<string, Verb> = {
  update: () => ['Reading package lists... Done'],
  install: (typed, computer, flags) =>
    installAll(new Map(typed.map((name) => wantedOffer(computer.machine, name))), computer, flags.has('reinstall')),
  reinstall: (typed, computer) =>
    installAll(new Map(typed.map((name) => wantedOffer(computer.machine, name))), computer, true),
  remove: removal(false),
  purge: removal(true),
  upgrade,
  'full-upgrade': upgrade,
  'dist-upgrade': upgrade,
  hold: holding(true),
  unhold: holding(false),
  clean(_, computer) {
    for (const path of treeOf(computer.machine, CACHE).slice(1).reverse()) computer.files('root').remove(path);
    return [];
  },
};

const QUESTIONS: Record<string, Verb> = {
  showhold: (_, { machine }) => machine.held,
  madison: (typed) =>
    packagesNamed(typed).flatMap((name) =>
      offersOf(name).map(({ version, source }) => `${name} | ${version} | ${source}`),
    ),
  policy: (typed, { machine }) =>
    packagesNamed(typed).flatMap((name) => [
      `${name}:`,
      `  Installed: ${machine.packages[name] ?? '(none)'}`,
      `  Candidate: ${candidateOf(machine, name).version}`,
      '  Version table:',
      ...offersOf(name).flatMap((offer) => [
        ` ${offer.version === machine.packages[name] ? '***' : '   '} ${offer.version} ${priorityOf(machine, name, offer)}`,
        `        500 ${offer.source}`,
      ]),
    ]),
  list: (typed, { machine }, flags) =>
    packagesNamed(typed).flatMap((name) => {
      const [present, candidate] = [installedOffer(machine, name), candidateOf(machine, name)];
      const one = flags.has('installed')
        ? present
        : flags.has('upgradable') && (!present || present === candidate)
          ? undefined
          : candidate;
      const listed = offersOf(name).filter((offer) => offer === one || (one && flags.has('a')));
      return listed.map((offer) => `${name}/bookworm ${offer.version} amd64${offer === present ? ' [installed]' : ''}`);
    }),
};

function front(command: string, verbs: string[]): MachineCommand {
  return {
    complete: (args) => (args.length === 0 ? verbs : [...OFFERS.keys()]),
    run(call: Call, computer: LiveComputer): Output {
      const known =
        'y|yes q a|all-versions installed upgradable reinstall purge allow-downgrades allow-change-held-packages fix-missing';
      const flags = flagsOf(command, call.args, known);
      const [verb = '', ...names] = flags.operands;
      if (!verbs.includes(verb)) throw notModelled(`${command} ${verb}`);
      if (verb in CHANGES)
        needRoot(
          call,
          'E: Unable to acquire the dpkg frontend lock (/var/lib/dpkg/lock-frontend), are you root?',
          FAILED,
        );
      return printed(linesOf(((CHANGES[verb] ?? QUESTIONS[verb]) as Verb)(names, computer, flags)));
    },
  };
}

const GETTING = Object.keys(CHANGES).filter((verb) => !verb.endsWith('hold'));

export const APT: Commands = {
  apt: front('apt', [...GETTING, 'list', 'policy']),
  'apt-get': front('apt-get', GETTING),
  'apt-cache': front('apt-cache', ['policy', 'madison']),
  'apt-mark': front('apt-mark', ['hold', 'unhold', 'showhold']),
  dpkg({ args }, { machine }) {
    const flags = flagsOf('dpkg', args, 'l|list');
    if (!flags.has('l')) throw notModelled('dpkg without -l');
    const present = packagesNamed(flags.operands).filter((name) => machine.packages[name]);
    if (present.length === 0) throw new Refusal(`dpkg-query: no packages found matching ${flags.operands.join(' ')}`);
    return printed(
      table(present.map((name) => [machine.held.includes(name) ? 'hi ' : 'ii ', name, `${machine.packages[name]}`])),
    );
  },
};
