/** An export as a large shop's would be: topic exchanges, five bindings a queue, dead-lettering by policy and by argument. */
export function largeDefinitions(queueCount: number): string {
  const range = <Item>(length: number, make: (i: number) => Item): Item[] => Array.from({ length }, (_, i) => make(i));
  const teams = queueCount / 20;
  const declared = { vhost: '/', durable: true, auto_delete: false };
  const queueName = (i: number): string => `team-${i % teams}.queue-${i}`;
  const binding = (source: string, destination: string, key: string) => ({
    vhost: '/',
    source,
    destination,
    destination_type: 'queue',
    routing_key: key,
    arguments: {},
  });
  const definitions = {
    rabbit_version: '4.2.5',
    vhosts: [{ name: '/' }],
    policies: range(20, (i) => ({
      vhost: '/',
      name: `limits-${i}`,
      pattern: `^team-\\d*${i}\\.`,
      'apply-to': 'queues',
      priority: i,
      definition: { 'dead-letter-exchange': 'dead', 'max-length': 100_000 },
    })),
    exchanges: [
      ...range(teams, (i) => ({ ...declared, name: `events-${i}`, type: 'topic', arguments: {} })),
      { ...declared, name: 'dead', type: 'topic', arguments: {} },
    ],
    queues: range(queueCount, (i) => ({
      ...declared,
      name: queueName(i),
      arguments: {
        'x-queue-type': i % 3 === 0 ? 'quorum' : 'classic',
        ...(i % 50 === 7 && { 'x-dead-letter-exchange': 'gone' }),
      },
    })),
    bindings: [
      binding('dead', queueName(0), '#'),
      ...range(queueCount * 5 - 1, (n) => {
        const [i, nth] = [Math.floor(n / 5), n % 5];
        return binding(
          `events-${(i + nth * 7) % teams}`,
          queueName(i),
          `entity-${i}.${nth === 4 ? '*' : `verb-${nth}`}`,
        );
      }),
    ],
  };
  return JSON.stringify(definitions, null, 2);
}
