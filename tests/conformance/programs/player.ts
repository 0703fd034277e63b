// Plays a program against a broker, and writes down what each step brought.
//
// A program is a list of steps, `[who, verb, fields]`. `who` is a connection's letter and a channel's number, as in
// 'a1'; both are opened when first used. A verb is an AMQP method, one of the Player's own below, or with `who` as
// 'admin' an operator's action. An '@' in any text stands for a prefix that keeps one run's names from another's.
import { createContent, tableFrom } from '../../../broker/index.ts';
import { method } from '../../broker/commands.ts';
import { Link } from './link.ts';
import { anonymise, describeCommand } from './transcript.ts';

const UNANSWERED = /^basic\.(ack|nack|reject|recover-async)$|-ok$/;

/** Gives the lines of each step. `target.settle` decides when a step is over. */
export async function play(program, target, prefix) {
  const player = new Player(target, prefix);
  const steps = JSON.parse(JSON.stringify(program).replaceAll('@', prefix));
  const transcript = [];
  try {
    for (const [index, step] of steps.entries()) {
      await player.perform(...step);
      transcript.push(await target.settle(() => player.observe(), index));
      player.endStep();
      if (target.shouldStop?.(transcript)) break;
    }
  } finally {
    player.hangUp();
    await target.cleanUp?.(steps);
  }
  return transcript;
}

class Player {
  #target;
  #prefix;
  #links = new Map();
  #observer;
  /** What this step has brought, by channel and consumer: only within those is the order certain. */
  #heard = new Map();
  /** Unsettled deliveries, by channel. */
  #held = new Map();
  #noAck = new Map();
  #watched = new Set();
  #streams = new Set();
  #gone = new Set();
  #step = 0;
  #lastReplyTo = '';

  constructor(target, prefix) {
    this.#target = target;
    this.#prefix = prefix;
  }

  async perform(who, verb, given = {}) {
    const fields = JSON.parse(JSON.stringify(given).replaceAll('$replyTo', this.#lastReplyTo));
    if (who === 'admin') {
      const refusal = await this.#target.admin(verb, fields);
      if (refusal) this.#note('admin', refusal);
      return;
    }
    const link = await this.#link(who[0], verb === 'connect' ? fields : undefined);
    const channel = Number(who.slice(1));
    if (verb === 'connect') {
      // A refusal with no reason would otherwise read just as a login does.
      if (!link.open && !this.#heard.has(who)) this.#note(who, 'hung up');
      return;
    }
    if (!link.channels.has(channel)) this.#held.set(who, []);
    await link.ensureChannel(channel);
    if (verb === 'drop') link.destroy();
    else if (verb === 'publish') publish(link, channel, fields);
    else if (verb === 'settle') this.#settle(link, channel, who, fields);
    else await this.#send(link, channel, who, method(verb, fields));
  }

  /** A round trip through every channel and queue; gives all that the step has brought so far. */
  async observe() {
    const flow = method('channel.flow', { active: true });
    await Promise.all(
      [...this.#links.values()].flatMap((link) => [...link.channels].map((channel) => link.ask(channel, flow))),
    );
    if (!this.#observer?.open) this.#observer = await new Link(this.#target.dial).logIn();
    const counts = await Promise.all([...this.#watched].map((queue, index) => this.#count(queue, index + 1)));
    const lines = [...this.#heard].sort(([a], [b]) => (a < b ? -1 : 1)).flatMap(([, each]) => each);
    return [...lines, ...(counts.length > 0 ? [counts.join(', ')] : [])].map((line) => anonymise(line, this.#prefix));
  }

  endStep() {
    this.#step++;
    this.#heard.clear();
    for (const queue of this.#gone) this.#watched.delete(queue);
    this.#gone.clear();
  }

  hangUp() {
    for (const link of [...this.#links.values(), this.#observer]) link?.destroy();
  }

  async #link(letter, login) {
    if (!login && this.#links.get(letter)?.open) return this.#links.get(letter);
    this.#links.get(letter)?.destroy();
    const link = new Link(this.#target.dial, (channel, ...command) => this.#hear(letter + channel, ...command));
    this.#links.set(letter, link);
    return link.logIn(login);
  }

  async #send(link, channel, who, command) {
    const { name } = command;
    if (name === 'basic.get') this.#noAck.set(`${who} `, command.noAck);
    if (name === 'basic.consume') this.#noAck.set(`${who} ${command.consumerTag}`, command.noAck);
    if (name.startsWith('basic.recover')) this.#held.set(who, []);
    if (command.noWait || UNANSWERED.test(name)) return link.tell(channel, command);
    const answer = await link.ask(channel, command, false);
    if (answer?.name !== 'queue.declare-ok' || command.passive || !command.queue.startsWith(this.#prefix)) return;
    this.#watched.add(answer.queue);
    if (command.arguments.get('x-queue-type')?.value === 'stream') this.#streams.add(answer.queue);
  }

  /** Settles the nth delivery that the channel holds, counting round, in an order that no race can change. */
  #settle(link, channel, who, { nth = 0, how, multiple = false }) {
    const held = this.#held
      .get(who)
      .sort((a, b) => a.step - b.step || a.holder.localeCompare(b.holder) || a.tag - b.tag);
    const chosen = held[nth % held.length];
    if (!chosen) return;
    const alongside = held.filter(({ step }) => step === chosen.step);
    const raced = multiple && alongside.some(({ holder }) => holder !== chosen.holder);
    const deliveryTag = raced ? Math.max(...alongside.map(({ tag }) => tag)) : chosen.tag;
    this.#held.set(
      who,
      held.filter(({ tag }) => (multiple ? tag > deliveryTag : tag !== deliveryTag)),
    );
    link.tell(
      channel,
      method(how === 'ack' ? 'basic.ack' : 'basic.nack', { deliveryTag, multiple, requeue: how === 'requeue' }),
    );
  }

  #hear(who, command, content) {
    const { name, consumerTag = '', deliveryTag: tag } = command;
    const holder = `${who} ${consumerTag}`;
    if (content && tag && !this.#noAck.get(holder)) this.#held.get(who).push({ step: this.#step, holder, tag });
    this.#lastReplyTo = content?.properties.replyTo ?? this.#lastReplyTo;
    // A stream's count is a statistic that lags by seconds.
    const lags = name === 'queue.declare-ok' && this.#streams.has(command.queue);
    this.#note(holder.trim(), describeCommand(lags ? { name } : command, content));
  }

  #note(source, line) {
    this.#heard.set(source, [...(this.#heard.get(source) ?? []), `${source}: ${line}`]);
  }

  async #count(queue, channel) {
    await this.#observer.ensureChannel(channel);
    const answer = await this.#observer.ask(channel, method('queue.declare', { queue, passive: true }));
    if (answer?.name === 'queue.declare-ok') {
      return `${queue} ${this.#streams.has(queue) ? 'stream' : `${answer.messageCount}/${answer.consumerCount}`}`;
    }
    if (answer?.replyCode === 405) return `${queue} exclusive`;
    this.#gone.add(queue);
    return `${queue} gone`;
  }
}

function publish(link, channel, { exchange, routingKey, mandatory, immediate, body = 'm', headers, ...properties }) {
  const content = createContent({ ...properties, headers: headers && tableFrom(headers) }, Buffer.from(body));
  link.tell(channel, method('basic.publish', { exchange, routingKey, mandatory, immediate }), content);
}
