import { SCREEN, SHELL_LIMITS } from '../../../ops/shell/limits.ts';
import { number } from '../numbers.ts';
import type * as en from '../terminal.ts';

export const terminal: typeof en.terminal = {
  title: '终端',
  input: '命令',
  placeholder: '输入命令，或输入 help',
  keys: 'Enter 执行这一行。Tab 补全，行为空时则移到下一个控件。上下方向键翻看历史命令。',
  complete: 'Tab',
  earlier: '上一条命令',
  later: '下一条命令',
  interrupt: 'Ctrl-C',
  startOver: '重新开始',
  undoStartOver: '撤销重新开始',
  watchSolution: '观看参考答案',
  backToMine: '回到我的操作',
  watchingSolution: '这是一种解法。目标不会打勾，你自己的操作也都还在。',
  offer: (line) => `${line}：填入终端`,
  undone: '已撤销',
  ahead: '尚未执行',
  stuck: '已终止：运行时间太长。没有做任何改动。',
  failed: (cause) => `终端无法执行这条命令，没有做任何改动：${cause}`,
  noRun: '实验还没有开始。',
  allMet: '所有目标都已达成',
  notAllMet: '还有目标没有达成',
  stillToDo: '待完成：',
  unfinished: '脚本在一条命令的中间就结束了（比如引号没有闭合），所以一行也没有执行。',
  editing: (path, user) => `${path}（以 ${user} 身份）`,
  emptyFile: '这是新文件或空文件。',
  save: '保存并关闭',
  discard: '关闭',
  discardChanges: '放弃修改',
  editorKeys: 'Ctrl-S 保存，Esc 关闭',
  notSaved: (problem) => `未保存：${problem.replace(/[.。]?$/, '。')}`,
  saveFailed: '终端没有响应。',
  tooLong: `这里的文件最多 ${number(SHELL_LIMITS.length)} 个字符。`,
  textKept: '再次打开这个文件（比如加上 sudo）时，你写的内容还在。',
};

const STOPS = {
  turns: `循环次数太多，这里最多循环 ${number(SHELL_LIMITS.turns)} 次`,
  commands: `这里一行最多执行 ${number(SHELL_LIMITS.commands)} 条命令，循环必须能自己结束`,
  wait: `这里一行最多等待 ${SHELL_LIMITS.wait / 60_000} 分钟`,
  output: `输出超过了 ${number(SHELL_LIMITS.output)} 个字符`,
  length: `终端一次最多接收 ${number(SHELL_LIMITS.length)} 个字符`,
  rows: `终端一次最多接收 ${SHELL_LIMITS.rows} 行`,
  run: '实验无法运行那么久',
};

export const noticeText: typeof en.noticeText = (notice, live = false) => {
  switch (notice.kind) {
    case 'stopped':
      return `已终止：${STOPS[notice.limit]}。这一行没有做任何改动。`;
    case 'cut':
      return `这只是开头：屏幕最多显示 ${number(SCREEN.lines)} 行或 ${number(SCREEN.characters)} 个字符。请用管道交给 \`grep\` 或 \`tail\`。`;
    case 'watch':
      return '这里的 `watch` 只执行一次命令。想看变化，请用 `for i in 1 2 3; do COMMAND; sleep 2; done`。';
    case 'follow':
      return `这里不能持续跟踪文件。请让${live ? '时钟走' : '舞台播放'}一会儿，或者 \`sleep\` 一下，然后再读。`;
    case 'exit':
      return '这个终端不会关闭。';
    case 'help':
      return [
        live
          ? '这是生产环境：命令改了什么，就真的改了。'
          : '命令在舞台当前显示的时刻执行；舞台倒回时，它的改动也随之倒回。',
        'Tab 补全，上方向键调出历史命令，Ctrl-C 放弃，Ctrl-L 清屏。',
        notice.dialect === 'cmd'
          ? '可以用管道和 `findstr`，用 `notepad FILE` 编辑文件。'
          : '可以用管道、循环、`grep`、`sed`、`awk` 和 `jq`。`nano FILE` 编辑文件，`sleep 10` 让时间前进十秒。',
        `这台机器上有：${notice.commands.join(', ')}。`,
      ].join('\n');
  }
};
