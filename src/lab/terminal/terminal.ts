import type { OpenFile, Session } from '../../ops/shell/host.ts';
import { Sandbox } from '../../sandbox/sandbox.ts';
import type { ShellApi } from '../../sandbox/shell-protocol.ts';
import { spawnInIframe } from '../../sandbox/spawn-iframe.ts';
import { part } from '../dom.ts';
import { offerHints } from '../hints.ts';
import type { TerminalManifest } from '../manifest.ts';
import type { Show } from '../show.ts';
import { terminal } from '../words/terminal.ts';
import { type Backend, CommandLine, type Login } from './command-line.ts';
import { onOffer, withOffers } from './offers.ts';
import { Playhead, type TerminalLab, type Theatre } from './playhead.ts';
import type { Entry } from './screen.ts';

/** The learner's work, while the solution or a fresh start has its place. */
interface Shelved {
  show: Show;
  time: number;
  login: Login;
  entries: Entry[];
}

/** A lab's terminal: a command line on the run at the playhead, with its solution and starting over. */
export class Terminal {
  readonly #root: Element;
  readonly #manifest: TerminalLab;
  readonly #own: TerminalManifest;
  readonly #theatre: Theatre;
  readonly #shell: Sandbox<ShellApi>;
  readonly #line: CommandLine;
  #shelved: Shelved | undefined;

  constructor(root: Element, manifest: TerminalLab, own: TerminalManifest, theatre: Theatre) {
    this.#root = root;
    this.#manifest = manifest;
    this.#own = own;
    this.#theatre = theatre;
    this.#shell = new Sandbox(spawnInIframe(own.worker));
    this.#line = new CommandLine(root, own.prompt, {
      live: false,
      prepare: async () => {
        if ((await this.#show()).demonstration) await this.#unshelve();
      },
      enter: (session, text) => this.#enter(session, text),
      entered: ({ goals }) => {
        this.#shelved = undefined;
        this.#label(false);
        for (const goal of goals) theatre.meet(goal);
      },
      complete: async (session, line) => this.#shell.call('complete', [(await this.#playhead()).moment, session, line]),
      save: (file) => this.#save(file),
      cancel: () => this.#shell.cancel(),
    });
    const field = part(root, 'line');
    part(root, 'screen').addEventListener('pointerenter', () => this.#shell.start(), { once: true });
    if (field === document.activeElement) void this.#wake();
    else field.addEventListener('focus', () => this.#wake(), { once: true });
    onOffer(root, manifest.source.name, (line) => this.#line.offer(line));
    if (manifest.outline.edit.length === 0 && manifest.text.hints.length > 0)
      offerHints(root, manifest.text.hints, withOffers);
    part(root, 'start-over').onclick = () => this.#line.inTurn(async () => this.#startOver(await this.#show()));
    part(root, 'play-script').onclick = () => this.#line.inTurn(async () => this.#demonstrate(await this.#show()));
  }

  update(show: Show, time: number): void {
    this.#line.screen.update(show, time);
  }

  /** Logs in afresh, on an empty screen. */
  reset(): void {
    this.#line.editor.close();
    this.#line.screen.swap();
    this.#adopt({ session: undefined, prompt: this.#own.prompt }, undefined);
  }

  /** Reaching for the terminal sets the system running, so that there is something to look at. */
  async #wake(): Promise<void> {
    this.#shell.start();
    await this.#theatre.show();
    const { player } = this.#theatre;
    if (player.time === 0) player.play();
  }

  async #show(): Promise<Show> {
    const show = await this.#theatre.show();
    if (!show) throw new Error(terminal.noRun);
    return show;
  }

  async #playhead(): Promise<Playhead> {
    const [show, { player }] = [await this.#show(), this.#theatre];
    if (this.#manifest.outline.terminal?.stage === false) player.seek(player.duration);
    return new Playhead(this.#manifest, show, player.time);
  }

  async #enter(session: Session | undefined, text: string): ReturnType<Backend['enter']> {
    const playhead = await this.#playhead();
    const transcript = await this.#shell.call('enter', [playhead.moment, session, text]);
    const made = transcript.exchanges.map(({ interventions }) => interventions);
    return { ...transcript, standings: await playhead.commit(this.#theatre, made) };
  }

  async #save(file: OpenFile): Promise<string | undefined> {
    const playhead = await this.#playhead();
    const saved = await this.#shell.call('save', [playhead.moment, file]);
    if ('problem' in saved) return saved.problem;
    await playhead.commit(this.#theatre, [saved.interventions]);
    return undefined;
  }

  async #startOver(shown: Show): Promise<void> {
    if (this.#shelved && !shown.demonstration) return this.#unshelve();
    this.#shelve(shown);
    await this.#theatre.load({ ...shown, history: [], demonstration: false }, 0);
    this.#theatre.player.play();
    this.#label(false);
  }

  async #demonstrate(shown: Show): Promise<void> {
    if (shown.demonstration) return this.#unshelve();
    const { screen } = this.#line;
    const playhead = new Playhead(this.#manifest, { ...shown, history: [] }, 0);
    const { exchanges } = await this.#shell.call('enter', [playhead.moment, undefined, this.#own.solution ?? '']);
    this.#shelve(shown);
    const standings = await playhead.commit(
      this.#theatre,
      exchanges.map(({ interventions }) => interventions),
      true,
    );
    screen.note(terminal.watchingSolution);
    for (const [i, exchange] of exchanges.entries()) screen.print(exchange, standings[i]);
    part(this.#root, 'screen').scrollTop = 0;
    this.#label(true);
  }

  #shelve(show: Show): void {
    const { editor, screen, login } = this.#line;
    editor.close();
    const work = { show, time: this.#theatre.player.time, login, entries: screen.swap() };
    this.#adopt({ session: undefined, prompt: this.#own.prompt }, show.demonstration ? this.#shelved : work);
  }

  async #unshelve(): Promise<void> {
    const { show, time, login, entries } = this.#shelved as Shelved;
    this.#line.screen.swap(entries);
    this.#adopt(login, undefined);
    await this.#theatre.load(show, time);
  }

  #adopt(login: Login, shelved: Shelved | undefined): void {
    this.#line.login = login;
    this.#shelved = shelved;
    this.#label(false);
  }

  #label(demonstrating: boolean): void {
    part(this.#root, 'play-script').textContent = demonstrating ? terminal.backToMine : terminal.watchSolution;
    part(this.#root, 'start-over').textContent =
      this.#shelved && !demonstrating ? terminal.undoStartOver : terminal.startOver;
  }
}
