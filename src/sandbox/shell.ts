// The worker that command lines run in. Each one reruns its lab as far as the playhead.
// just-bash takes its own copies of the real timers as it loads, so it must come before the globals are removed.
import 'just-bash/browser';
import './bare-globals.ts';
import { initialSettings, type Lab, scenarioOf } from '../authoring/lab.ts';
import { Outcome } from '../grading/outcome.ts';
import type { Report, Shell } from '../ops/shell/host.ts';
import { dialectOf, enter, openShell, type Paused, save } from './command-lines.ts';
import type { Platform, Pulse } from './protocol.ts';
import { createSimulator, labOf, takeOverThread } from './runs.ts';
import type { Moment, ShellApi } from './shell-protocol.ts';
import { siteOf } from './shell-site.ts';

export function createApi(pulse: Pulse, platform: Platform): ShellApi {
  const simulate = createSimulator(pulse, takeOverThread(platform));

  async function pausedAt<Value>(moment: Moment, use: (run: Paused) => Promise<Value>): Promise<Value> {
    const lab = labOf(moment.source);
    const settings = { ...initialSettings(lab), ...moment.settings };
    const { machine } = scenarioOf(lab, settings) as Lab;
    const { programs, interventions } = moment;
    const { value } = await simulate(lab, settings, { programs, interventions }, async (simulation) => {
      simulation.world.statistics.start();
      await simulation.advanceTo(moment.at);
      const { site, takeInterventions } = siteOf(simulation);
      const shell = (): Shell => {
        pulse();
        return openShell(machine, site, pulse);
      };
      const value = await use({
        dialect: dialectOf(machine),
        shell,
        takeInterventions,
        stopped: () => simulation.world.recorder.stopped !== undefined,
        goalsShown: (reports) => goalsShown(lab, reports, new Outcome(simulation.trace(), settings)),
      });
      return { value, trace: simulation.trace() };
    });
    return value;
  }

  return {
    enter: (moment, session, text) => pausedAt(moment, (run) => enter(run, session ?? run.shell().login, text)),

    complete: (moment, session, line) =>
      pausedAt(moment, (run) => {
        const shell = run.shell();
        return shell.complete(line, session ?? shell.login);
      }),

    save: (moment, file) => pausedAt(moment, (run) => save(run, file)),
  };
}

const goalsShown = ({ goals }: Lab, reports: Report[], run: Outcome): string[] =>
  Object.entries(goals).flatMap(([name, goal]) =>
    goal.kind === 'shown' && reports.some((report) => goal.find(report, run)) ? [name] : [],
  );
