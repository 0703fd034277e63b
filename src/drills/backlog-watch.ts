import { type Change, MONITORING, RULES_FILE, type Setting } from './drill.ts';

interface BacklogWatch {
  monitoring: Pick<Setting, 'alert' | 'graphs'>;
  /** Other rules for the alert. They are offered whether or not it is at fault, so that they give nothing away. */
  rules: Record<string, Change>;
  /** PromQL: the rate of acks, and whether a new message will wait for longer than it may. */
  acks: string;
  tooLong: string;
}

/** The first screen of the drills that page on a queue's depth. `within` is how long a message may wait. */
export function backlogWatch(queue: string, limits: Record<'threshold' | 'higher' | 'within', number>): BacklogWatch {
  const ready = `rabbitmq_queue_messages_ready{queue="${queue}"}`;
  const acks = `rate(rabbitmq_queue_messages_acked_total{queue="${queue}"}[1m])`;
  const expr = `${ready} > ${limits.threshold}`;
  const tooLong = `${ready} / ${acks} > ${limits.within / 1_000}`;
  const rule = (next: string, wait: string): Change => ({
    service: MONITORING,
    edits: [[RULES_FILE, `${expr}\n        for: 1m`, `${next}\n        for: ${wait}`]],
  });
  return {
    monitoring: {
      alert: { name: 'QueueBacklog', expr, for: '1m' },
      graphs: {
        backlog: { unit: 'count', lines: { ready } },
        flow: { unit: 'perSecond', lines: { placed: 'rate(work_accepted_total[1m])', acked: acks } },
      },
    },
    rules: {
      higher: rule(`${ready} > ${limits.higher}`, '1m'),
      growing: rule(`deriv(${ready}[1m]) > 0`, '30s'),
      'time-to-clear': rule(tooLong, '3m'),
      longer: rule(expr, '15m'),
      'no-consumers': rule(`rabbitmq_queue_consumers{queue="${queue}"} == 0`, '1m'),
    },
    acks,
    tooLong,
  };
}
