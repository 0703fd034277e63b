import { type Attempts, type Move, patch, type Values } from '../../../src/authoring/drills.ts';

const CONF = '/etc/rabbitmq/rabbitmq.conf';
const OPEN = 'iptables -I INPUT -p tcp -s 10.0.0.0/24 --dport 25672 -j ACCEPT';

const start = (host: unknown): Move => `ssh ${host} systemctl start rabbitmq-server`;
const failing = (...moves: Move[]) => ({ moves, fails: 'turned-away' });

export function attempts(cause: string, { broken, resting, setting, typo }: Values): Attempts {
  const untouched = 'turned-away';
  const hasty = { moves: [patch('answer-first')], fails: 'unconfirmed' };
  if (cause === 'no-majority')
    return {
      untouched,
      right: {
        correct: [start(resting), `ssh ${broken} sed -i s/${typo}/${setting}/ ${CONF}`, start(broken)],
        remove: [`ssh ${broken} "sed -i /${typo}/d ${CONF}; reboot"`, start(resting)],
      },
      wrong: {
        hasty,
        'two of three': failing(start(resting)),
        'restart the survivor': { moves: ['reboot'], fails: 'closed' },
      },
    };
  return {
    untouched,
    right: {
      open: [OPEN, `ssh mq2 ${OPEN}`, `ssh mq3 ${OPEN}`],
      'drop the drop': ['for h in mq1 mq2 mq3; do ssh $h iptables -D INPUT 5; done'],
    },
    wrong: {
      'one machine': failing(OPEN),
      'after the drop': failing(`for h in mq1 mq2 mq3; do ssh $h ${OPEN.replace('-I', '-A')}; done`),
      'another node': failing(patch('other-node')),
      'restart them': failing('for h in mq2 mq3; do ssh $h systemctl restart rabbitmq-server; done'),
    },
  };
}
