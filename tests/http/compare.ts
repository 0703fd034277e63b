// Makes the answers of the model and of RabbitMQ comparable.
import { CHANGES, LAST, METRICS, SETTLE } from './requests.ts';

/** These tell of the machine, the client library or chance. Each must be there, but may hold anything. */
const OWN =
  /^(password_hash|uptime|mem_used|mem_limit|disk_free|enabled_plugins|ports|port|peer_port|connected_at|client_properties|timeout|(recv|send)_(oct|cnt)(_details)?)$/;

/** Definitions come in the order of a hash table. */
const byText = (items) => items.toSorted((a, b) => (JSON.stringify(a) < JSON.stringify(b) ? -1 : 1));

function plain(value, unordered) {
  if (typeof value === 'string') return value.replace(/127\.0\.0\.1:\d+ -> [\d.]+:\d+/, 'a connection');
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return (unordered ? byText : (same) => same)(value.map((each) => plain(each, unordered)));
  const entries = Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1));
  return Object.fromEntries(entries.map(([key, each]) => [key, OWN.test(key) ? '…' : plain(each, unordered)]));
}

function answerOf(args, { stdout, stderr, exitCode }) {
  const [, body, status] = /^([[{].*[\]}]) (\d{3})$/s.exec(stdout) ?? [];
  const unordered = args.some((arg) => arg.endsWith('/definitions'));
  const said = body ? { status, json: plain(JSON.parse(body), unordered) } : { stdout };
  return {
    curl: args.join(' ').replace('-sS -w  %{http_code} ', ''),
    ...said,
    ...(exitCode !== 0 && { stderr, exitCode }),
  };
}

/** These depend on the machine or the client library, or count the API's own connections and refused publishes. */
const OWN_METRICS =
  /memory_(limit_)?bytes|available_bytes|uptime|(opened|closed|incoming_bytes|outgoing_bytes)_total|received_total/;

/** Each line of an exposition, as a key, so that the model's can be looked up among RabbitMQ's. */
function metricsOf(url, { stdout }) {
  const lines = stdout.split('\n').filter((line) => /^(# (TYPE|HELP) )?rabbitmq_/.test(line));
  const entries = lines.map((line) => {
    const [, series, value] = /^(# \w+ \w+|.*(?= )) (.*)$/.exec(line.replace(/<[\d.]+>/, '<pid>'));
    return [series, !line.startsWith('#') && OWN_METRICS.test(series) ? '…' : value];
  });
  return { curl: url, json: Object.fromEntries(entries) };
}

const FAMILIES = [
  'queue_coarse_metrics',
  'queue_consumer_count',
  'queue_delivery_metrics',
  'exchange_metrics',
  'node_metrics',
];

/** Three collections: one to take in the last change, and two for the rates to fall to zero. */
export const SETTLING = 16_000;

export async function playAll({ run, settle }) {
  const answers = [];
  const play = async (steps) => {
    for (const step of steps) {
      if (step === SETTLE) await settle();
      else answers.push(answerOf(step, await run(step)));
    }
  };
  await play(CHANGES);
  const detailed = `${METRICS}/detailed?vhost=%2F&${FAMILIES.map((family) => `family=${family}`).join('&')}`;
  for (const url of [METRICS, `${METRICS}/per-object`, detailed]) answers.push(metricsOf(url, await run(['-s', url])));
  await play(LAST);
  return answers;
}

/** RabbitMQ's value, less the fields that the model leaves out. A field that only the model has then shows as a difference. */
export function narrowed(real, model) {
  if (typeof real !== 'object' || typeof model !== 'object' || !real || !model) return real;
  if (Array.isArray(real)) return real.map((each, i) => narrowed(each, model[i]));
  if (Array.isArray(model) || Object.keys(model).length === 0) return real;
  return Object.fromEntries(
    Object.keys(model).flatMap((key) => (key in real ? [[key, narrowed(real[key], model[key])]] : [])),
  );
}
