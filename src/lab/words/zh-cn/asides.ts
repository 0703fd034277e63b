import type * as en from '../asides.ts';

const ASIDES: [english: RegExp, chinese: string][] = [
  [/Warren: (\w+)'s? own messages are modelled .*/g, 'Warren：$1 自身的输出是照文档模拟的，不是从真机上录下来的。'],
  [
    /Warren: the setting (.+) is valid, but has no effect on the model\./g,
    'Warren：设置 $1 是合法的，但对模型不起作用。',
  ],
  [/Warren: the model has no plugin (.+)\./g, 'Warren：模型里没有插件 $1。'],
  [/Warren: the model has no Erlang shell\./g, 'Warren：模型里没有 Erlang shell。'],
  [/Warren: the model runs one node on a machine.*/g, 'Warren：模型在一台机器上只运行一个节点，而现在已经有一个了。'],
  [/Warren: the container goes on in the background here\./g, 'Warren：在这里，容器会转到后台继续运行。'],
  [/Warren: the node goes on in the background here\./g, 'Warren：在这里，节点会转到后台继续运行。'],
  [/Warren: that window is closed\..*/g, 'Warren：原来的窗口已经关闭。这是从开始菜单新开的窗口。'],
  [
    /Warren: the real command would hang here\..*/g,
    'Warren：真实的命令会卡在这里。等多数节点启动后，这个节点才能完成启动。',
  ],
  [/Warren does not model (.+)\. Nothing was changed\./g, 'Warren 没有模拟 $1，也没有做任何改动。'],
  [/Warren does not model (.+)\.$/gm, 'Warren 没有模拟 $1。'],
  [
    /Warren imports at most (\d+) definitions at a time, not (\d+)\./g,
    'Warren 一次最多导入 $1 条定义，而这里有 $2 条。',
  ],
];

export const withAsides: typeof en.withAsides = (output) =>
  ASIDES.reduce((text, [english, chinese]) => text.replace(english, chinese), output);
