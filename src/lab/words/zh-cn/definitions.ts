import type * as en from '../definitions.ts';
import { number } from '../numbers.ts';
import { code, joined, type Sentence, say, strong } from '../sentence.ts';

const inVhost = (vhost: string): Sentence => (vhost === '/' ? [] : say`vhost ${code(vhost)} 中的`);
const listed = (keys: string[]): Sentence =>
  joined(
    keys.map((key) => [code(key)]),
    '、',
  );
const KINDS = { queue: '队列', exchange: '交换机', policy: '策略', permission: '权限' };

export const omission: typeof en.omission = (left) => {
  switch (left.kind) {
    case 'parameter':
      return say`没有模拟 ${inVhost(left.vhost)}参数 ${strong(left.name)}（${code(left.component)}）。`;
    case 'global-parameter':
      return say`没有模拟全局参数 ${strong(left.name)}。`;
    case 'user-limits':
      return say`没有模拟用户 ${strong(left.name)} 的限额。`;
    case 'password':
      return say`用户 ${strong(left.name)} 无法登录：没有模拟 ${code(left.algorithm)}。`;
    case 'credentials':
      return say`已去掉 ${number(left.count)} 处密码或密码哈希。`;
    case 'server-named':
      return say`${inVhost(left.vhost)}队列 ${strong(left.name)} 用了只有 Broker 才能起的名字，RabbitMQ 导入时也会跳过它。`;
    case 'policy-keys':
      return say`${inVhost(left.vhost)}策略 ${strong(left.name)} 已保留，但 ${listed(left.keys)} 在这里不起作用。`;
    case 'arguments':
      return say`${inVhost(left.vhost)}队列 ${strong(left.name)} 已保留，但 ${listed(left.keys)} 在这里不起作用。`;
    case 'binding':
      return say`${inVhost(left.vhost)}绑定（从 ${strong(left.source)} 到 ${strong(left.destination)}）没有导入：${code(left.reason)}`;
    default:
      return say`${inVhost(left.vhost)}${KINDS[left.kind]} ${strong(left.name)} 没有导入：${code(left.reason)}`;
  }
};

export const flaw: typeof en.flaw = (why) => {
  switch (why.kind) {
    case 'shape':
      return say`${code(why.path)} 应为 ${code(why.expected)}。`;
    case 'syntax':
      return say`JSON 在第 ${why.line} 行第 ${why.column} 列有语法错误。`;
    case 'too-large':
      return say`文件超过了 ${why.megabytes} MB。`;
    case 'too-many':
      return say`文件里的${why.of === 'policies' ? '策略' : '定义'}超过了 ${number(why.most)} 条。请每次只导出一个 vhost。`;
    case 'empty':
      return say`文件是空的。`;
    case 'encoding':
      return say`文件不是 UTF-8 文本，请另存为 UTF-8。`;
    case 'cut-off':
      return say`JSON 没有结束，文件被截断了。`;
    case 'not-definitions':
      return say`文件里没有队列、交换机或其他定义。`;
  }
};
