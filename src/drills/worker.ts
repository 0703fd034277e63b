// The worker that a drill lives in. It keeps one run paused, and makes it again only when asked for another.
// just-bash takes its own copies of the real timers as it loads, so the shell must come before the globals are removed.
import '../sandbox/command-lines.ts';
import '../sandbox/bare-globals.ts';
import type { Shell } from '../ops/shell/host.ts';
import { dialectOf, enter, openShell, type Paused, save } from '../sandbox/command-lines.ts';
import type { Platform, Pulse } from '../sandbox/protocol.ts';
import { takeOverThread } from '../sandbox/runs.ts';
import { siteOf } from '../sandbox/shell-site.ts';
import type { Thread } from '../sim/node/runtime.ts';
import { briefingOf } from './briefing.ts';
import { cluesIn, exhibitOf } from './exhibits.ts';
import { compile } from './parsers.ts';
import type { Answer, DrillApi, Standing } from './protocol.ts';
import { Session } from './session.ts';
import { System } from './system.ts';

/** With `undone`, what the call did to the run is not kept. */
type Deed<Value> = (session: Session) => Promise<{ value: Value; found?: Answer<Value>['found']; undone?: boolean }>;

const keyOf = ({ source, seed, interventions, at, follow }: Standing): string =>
  JSON.stringify([source.script, source.files, seed, interventions, at, follow]);

export function createApi(pulse: Pulse, platform: Platform): DrillApi {
  const onThread = takeOverThread(platform);
  let live: { key: string; session: Session; thread: Thread } | undefined;

  async function rebuild(standing: Standing, thread: Thread): Promise<Session> {
    const session = await Session.open(new System(standing, thread, pulse));
    await session.follow(standing.interventions);
    await session.system.simulation.advanceTo(standing.at ?? session.opened);
    return session;
  }

  async function attempt<Value>(standing: Standing, session: Session, deed: Deed<Value>) {
    const { world } = session.system;
    const standsAt = () => ({
      status: session.status(),
      snapshots: world.statistics.snapshots.slice(standing.snapshots),
      interventions: session.history.slice(standing.interventions.length),
    });
    const before = structuredClone({ ...standsAt(), snapshots: [] });
    const known = world.statistics.snapshots.length;
    const { value, found = [], undone = false } = await deed(session);
    const snapshots = world.statistics.snapshots.slice(standing.snapshots, known);
    const answer: Answer<Value> = { value, found, ...(undone ? { ...before, snapshots } : standsAt()) };
    return { answer, undone, session, trace: { stopped: world.recorder.stopped } };
  }

  async function serve<Value>(standing: Standing, deed: Deed<Value>): Promise<Answer<Value>> {
    let kept = live?.key === keyOf(standing) ? live : undefined;
    live = undefined;
    let last: (Awaited<ReturnType<typeof attempt<Value>>> & { thread: Thread }) | undefined;
    const { answer, undone, session, thread } = await onThread(async (offered) => {
      // A run that has needed a more careful thread stays on it, and need not be made again.
      if (last?.thread === offered) return last;
      const { session, thread } = kept ?? { session: await rebuild(standing, offered), thread: offered };
      kept = undefined;
      last = { ...(await attempt(standing, session, deed)), thread };
      return last;
    });
    const key = keyOf({ ...standing, interventions: session.history, at: session.system.now });
    if (!undone) live = { key, session, thread };
    return answer;
  }

  function terminalOn({ system, history }: Session): Paused {
    const { site, takeInterventions } = siteOf(system.simulation);
    const { machine } = system.setting;
    return {
      dialect: dialectOf(machine),
      shell(): Shell {
        pulse();
        return openShell(machine, site, pulse);
      },
      async takeInterventions() {
        const taken = await takeInterventions();
        history.push(...taken);
        return taken;
      },
      stopped: () => system.world.recorder.stopped !== undefined,
      goalsShown: () => [],
    };
  }

  const answering = <Value>(standing: Standing, give: (session: Session) => Value | Promise<Value>) =>
    serve(standing, async (session) => ({ value: await give(session) }));

  return {
    open: (standing) => answering(standing, briefingOf),
    loadParsers: (standing) => answering(standing, () => void compile({})),
    advance: (standing, by) => answering(standing, (session) => session.advance(by).then(() => undefined)),
    operate: (standing, operation) => answering(standing, (session) => session.operate(operation)),
    graphs: (standing) => answering(standing, ({ system }) => system.monitor.plots(system.setting.graphs)),
    debrief: (standing, verifiedAt) => answering(standing, (session) => session.debrief(verifiedAt)),
    save: (standing, file) =>
      answering(standing, async (session) => {
        const saved = await save(terminalOn(session), file);
        return 'problem' in saved ? saved.problem : undefined;
      }),
    complete: (standing, login, line) =>
      answering(standing, (session) => {
        const shell = terminalOn(session).shell();
        return shell.complete(line, login ?? shell.login);
      }),
    look: (standing, view) =>
      serve(standing, async ({ system }) => {
        const value = exhibitOf(view, system);
        return { value, found: cluesIn(view, value, system) };
      }),
    verify: (standing) =>
      serve(standing, async (session) => {
        const value = await session.verify();
        return { value, undone: value !== undefined };
      }),
    async enter(standing, login, text) {
      const answer = await serve(standing, async (session) => {
        const terminal = terminalOn(session);
        const value = await enter(terminal, login ?? terminal.shell().login, text);
        const { exchanges } = value;
        const found = exchanges.flatMap(({ line, output }) =>
          cluesIn({ at: 'terminal', line }, output, session.system),
        );
        return { value, found, undone: exchanges.at(-1)?.notice?.kind === 'stopped' };
      });
      const { value, found } = answer;
      const made = value.exchanges.flatMap(({ interventions }) => interventions);
      if (made.length === answer.interventions.length) return answer;
      // A line passed a limit and is undone, but those that were pasted before it stand.
      return { ...(await answering(standing, (session) => session.follow(made))), value, found };
    },
  };
}
