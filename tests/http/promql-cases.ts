const READY = 'rabbitmq_queue_messages_ready';
const ACKED = 'rabbitmq_queue_messages_acked_total';

/** Between them, every function and operator that is modelled. promtool must give the same values. */
export const EXPRESSIONS = [
  ...['delta', 'idelta', 'deriv', 'changes', 'resets'].map((name) => `${name}(${READY}[2m])`),
  ...['avg', 'min', 'max', 'sum', 'count'].flatMap((name) => [
    `${name}_over_time(${READY}[1m30s])`,
    `${name}(${READY})`,
  ]),
  ...['rate', 'irate', 'increase', 'resets'].map((name) => `${name}(${ACKED}[3m])`),
  `predict_linear(${READY}[2m], 600)`,
  `predict_linear(${READY}[2m] offset 1m, 600)`,
  ...['abs', 'ceil', 'floor'].map((name) => `${name}(-${READY} / 7)`),
  `clamp_min(${READY}, 5) + clamp_max(${READY}, 5)`,
  `sum by (queue) (${READY}) # a comment`,
  `max(${READY}) without (queue, job)`,
  ...[
    'queue="orders"',
    'queue!="orders"',
    'queue=~"ord.*|x"',
    'queue=~"ord"',
    "queue!~'o.+', vhost=`/`",
    'nope=""',
    String.raw`queue="\x6f\162\u0064ers"`,
    'queue=~"(?i)ORD.*"',
    'queue=~"[(?=]*orders"',
    String.raw`queue=~"orders\\.?"`,
  ].map((match) => `${READY}{${match}}`),
  ...['+', '-', '*', '/', '%', '==', '!=', '>', '>=', '<', '<=', '> bool'].map((operator) => `${READY} ${operator} 20`),
  `20 < ${READY}`,
  `-2 ^ 2 + 2 ^ 3 ^ 2 * ${READY}`,
  `${READY} > ${READY} offset 1m`,
  `${READY} > ${READY} offset 1m * 1.2`,
  `${READY} - ${READY} offset 1m > 5 and rabbitmq_queue_consumers == 1`,
  `${READY} > ignoring (queue) rabbitmq_connections and ${READY}{queue="orders"} > 1e6`.replace(
    READY,
    `${READY}{queue="orders"}`,
  ),
  `${READY}{queue="orders"} > on (instance) rabbitmq_connections`,
  `${READY}{queue="orders"} / ignoring (queue, vhost) rabbitmq_connections`,
  `${READY} > 20 or rabbitmq_queue_consumers`,
  `${READY} unless rabbitmq_queue_consumers == 0`,
  `${READY} and on () rabbitmq_connections > 1`,
];

const file = (rule) => `groups:\n  - name: shop\n    rules:\n      - { ${rule} }\n`;
const alert = (expr) => file(`alert: A, expr: ${JSON.stringify(expr)}`);

/** Files that promtool refuses too, each with what we say of it. */
export const BAD_FILES = [
  ['groups:\n  - name: a\n   rules: []', /^yaml: .* line 3/],
  ['rules: []', /field rules not found in the file/],
  ['groups:\n  - rules: []', /Groupname must not be empty/],
  [file('alert: A'), /field 'expr' must be set/],
  [file('expr: rabbitmq_queues'), /'alert' must be set/],
  [file('alert: A, expr: rabbitmq_queues, fro: 5m'), /field fro not found in a rule/],
  [file('alert: A, expr: rabbitmq_queues, for: 5'), /not a valid duration string: "5"/],
  [file('alert: A, expr: rabbitmq_queues, for: 5 min'), /not a valid duration string: "5 min"/],
  [alert(`${READY} >`), /unexpected end of input/],
  [alert(`${READY} > 1 && ${READY} < 5`), /unexpected "&&"/],
  [alert(`${READY}{queue=orders}`), /unexpected/],
  [alert(`${READY}{queue=~"("}`), /error parsing regexp/],
  [alert(`${READY}{queue=~"a)|(b"}`), /error parsing regexp/],
  [alert(`${READY}{queue=~"(?!dead).*"}`), /unsupported Perl syntax: `\(\?!`/],
  [alert(`${READY}{queue=~"(?<=a)b"}`), /unsupported Perl syntax/],
  [alert(String.raw`${READY}{queue=~"(a)\\1"}`), /unsupported Perl syntax/],
  [alert(String.raw`${READY}{queue=~"a\.b"}`), /unknown escape sequence U\+002E '\.'/],
  [alert(`slope(${READY}[2m])`), /unknown function with name "slope"/],
  [alert(`deriv(${READY})`), /expected type range vector in call to function "deriv", got instant vector/],
  [alert(`sum(${READY}[2m])`), /expected type instant vector in aggregation expression, got range vector/],
  [alert(`predict_linear(${READY}[2m])`), /expected 2 argument/],
  [alert(`${READY}[2m] > 0`), /only scalar and instant vector types/],
  [alert(`deriv(sum(${READY})[2m])`), /ranges only allowed for vector selectors/],
  [alert(`sum(${READY}) offset 1m`), /offset modifier must be preceded/],
  [alert(`${READY} and 1`), /set operator "and" not allowed/],
  [alert('1 > 2'), /must use BOOL modifier/],
];

/** Rules that Prometheus takes, and we say that we cannot evaluate. */
export const UNMODELLED_FILES = [
  ...[
    `absent(${READY})`,
    `topk(1, ${READY})`,
    `max_over_time(${READY}[5m:1m])`,
    `${READY} @ 60`,
    '{job="rabbitmq"}',
    `${READY}{queue=~"[[:alpha:]]+"}`,
    `${READY}{queue=~"(?P<name>a)"}`,
    `${READY} / on (job) group_left rabbitmq_queues`,
  ].map(alert),
  file('record: a, expr: rabbitmq_queues'),
];
