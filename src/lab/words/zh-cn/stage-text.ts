import type * as en from '../stage-text.ts';

const KINDS = { actor: '程序', exchange: '交换机', queue: '队列', service: '服务' };

export const stageText: typeof en.stageText = {
  thing: (kind, name) => `${KINDS[kind]} ${name}`,
  state: (notes) => `：${notes.join('，')}。`,
  publishes: (exchange) => `它向 ${exchange} 发布消息。`,
  calls: (service) => `它调用 ${service}。`,
  routes: (to) => `它把消息路由到 ${to}。`,
  routesBy: (to, keys) => `它按 ${keys.join('、')} 把消息路由到 ${to}。`,
  delivers: (actor) => `它向 ${actor} 投递消息。`,
  deadLetters: (exchange) => `它把死信发往 ${exchange}。`,
  broker: 'Broker',
};
