// What a check, or one of its runs, comes to.
import type { Failure, Trial, Verdict } from '../../grading/verdict.ts';
import type { LabText } from '../manifest.ts';
import { effectName } from '../words/effects.ts';
import { fromTemplate, type Sentence } from '../words/sentence.ts';
import { trialPhrases as words } from '../words/trial-phrases.ts';
import { type Report, stoppedReport } from './verdicts.ts';

function failureReport(failure: Failure, text: LabText): Report {
  if (failure.kind === 'stopped') return stoppedReport(failure.stopped);
  const { violation, crash } = failure;
  const values = { ...violation.values, message: violation.message };
  const { title = violation.code, why = '' } = text.verdicts[violation.code] ?? {};
  const details = [fromTemplate(why, values)];
  if (crash) details.unshift(words.crashedWith(crash.place, crash.error));
  return { tone: 'bad', title: fromTemplate(title, values), details, place: crash?.place };
}

/** One sentence for each fault of a run: what it was, and when. */
export const faultsOf = ({ faults }: Trial): Sentence[] =>
  faults.map((fault, nth) => {
    const { step, when, intervention } = fault;
    const { effect } = intervention;
    const other = 'actor' in effect && effect.actor === step.actor ? undefined : step.actor;
    const racing = effect.type === 'kill' && step.callsInFlight > 0;
    const call = racing ? (effect.loseCalls ? 'lost' : 'landed') : undefined;
    const messages = step.messages.slice(0, 5);
    const confirm = step.kind === 'receive' && step.name === 'basic.ack';
    return words.fault(
      effectName(effect),
      { when, other, kind: step.kind, name: step.name, confirm, messages, call },
      nth === 0,
    );
  });

export function trialReport(trial: Trial, text: LabText): Report {
  const faults = faultsOf(trial);
  if (!trial.failure) return { tone: 'good', title: [words.nothingWrong], details: faults };
  const report = failureReport(trial.failure, text);
  return { ...report, details: [...faults, ...report.details] };
}

function scopeOf({ map, points: { tried, total }, pairs, runs }: Verdict): string {
  const effects = map.map(({ faults }) => faults[0]?.fault.effect);
  const [first] = effects;
  const onlyKills =
    first?.type === 'kill' && effects.every((each) => each?.type === 'kill' && each.actor === first.actor);
  const failed = map.filter(({ failure }) => failure).length;
  return words.scope({ killed: onlyKills ? first.actor : undefined, tried, total, pairs: pairs > 0, runs, failed });
}

export function verdictReport(verdict: Verdict, text: LabText, trial = verdict.telling): Report {
  const scope = verdict.map.length > 0 && { scope: scopeOf(verdict) };
  if (trial) return { ...trialReport(trial, text), ...scope };
  return { tone: 'good', title: [words.passed], ...scope, details: text.passed ? [fromTemplate(text.passed)] : [] };
}
