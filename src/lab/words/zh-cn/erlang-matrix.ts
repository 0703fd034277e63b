import type * as en from '../erlang-matrix.ts';
import { code, say, strong } from '../sentence.ts';

export const matrixWords: typeof en.matrixWords = { rabbitmq: 'RabbitMQ 版本', erlang: 'Erlang/OTP 版本' };

const VERDICTS = {
  supported: '支持。',
  'too-old': '这个 Erlang 太旧了。',
  'too-new': '这个 Erlang 太新了。',
  'new-clusters': '仅支持全新的集群。',
  depends: '要看完整的版本号。',
};

export const tellSupport: typeof en.tellSupport = (support) => {
  switch (support.kind) {
    case 'bad-rabbitmq':
      return say`请输入 RabbitMQ 版本，例如 ${code('4.2.5')}。`;
    case 'bad-erlang':
      return say`请输入 Erlang/OTP 版本，例如 ${code('27.3')}。`;
    case 'unlisted':
      return say`这张表收录了 RabbitMQ 3.7.0 到 4.3.5，其中没有这个版本。请查阅官方文档。`;
    case 'runtime':
      return say`${strong('这是运行时的版本号，')}也就是 ${code('erl -version')} 打印的那个。它属于 Erlang/OTP ${support.release}。`;
    default:
      return say`${strong(VERDICTS[support.kind])}RabbitMQ ${support.rabbitmq} 需要 Erlang ${support.oldest} 到 ${support.newest}.x。`;
  }
};
