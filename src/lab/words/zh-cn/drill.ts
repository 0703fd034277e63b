import { LONGEST_INCIDENT } from '../../../drills/protocol.ts';
import { CompileError } from '../../../sandbox/runner.ts';
import { passageOf } from '../../drill/passage.ts';
import { errorReport } from '../../telling/verdicts.ts';
import type * as en from '../drill.ts';
import { largestUnits, number } from '../numbers.ts';
import { code, say, strong } from '../sentence.ts';
import { dashboard, timeOfDay } from './dashboard.ts';

export const span: typeof en.span = (ms) =>
  largestUnits(ms, { d: '天', h: '小时', min: '分钟', s: '秒', ms: '毫秒' }).replace('分钟 ', '分 ');

export const SKIPS: typeof en.SKIPS = { 60000: '1 分钟', 600000: '10 分钟', 3600000: '1 小时' };

export const PANES: typeof en.PANES = {
  graphs: '监控图',
  dashboard: '仪表盘',
  terminal: '终端',
  logs: '日志',
  'broker-log': 'Broker 日志',
  threads: '线程',
  packets: '抓包',
  deploys: '部署记录',
  source: '源码',
  patches: '补丁',
};

export const STEP_WORDS: typeof en.STEP_WORDS = {
  observe: { name: '观察', task: '先什么都别改。弄清楚到底哪里不对，哪里还正常。你的发现会记入笔记。' },
  suspect: { name: '推测', task: '哪个原因能解释你看到的全部现象？在下面指出来。' },
  confirm: { name: '求证', task: '去找能把你的推测与其他原因区分开的证据。' },
  stop: { name: '止损', task: '用最快而又安全的办法缓解问题，然后让时间走一会儿，看看有没有效果。' },
  fix: { name: '修复', task: '让它不会再发生：部署补丁、修改源码，或者用终端。' },
  verify: { name: '验证', task: '再触发一次故障，看系统现在能不能扛住。' },
};

const PASSAGES = { unseen: '未见', got: '收到', sent: '发出' };

export const drill: typeof en.drill = {
  title: '事故',
  opening: '你的手机响了……',
  loading: '加载中……',
  needsScript: '演练需要 JavaScript。',
  alertStates: { firing: '触发中', silenced: '已静默', resolved: '已恢复' },
  pagedAt: (t) => `${timeOfDay(t)} 收到告警`,
  lasting: (wait) => `持续 ${wait}`,
  sincePage: (ms) => (ms < 1000 ? '刚收到告警' : `已过 ${span(ms)}`),
  clock: '事故的时钟',
  run: '运行',
  pause: '暂停',
  skip: (length) => `快进 ${length}`,
  guided: '引导模式',
  copyLink: '复制链接',
  linkCopied: '已复制链接',
  another: '换一起事故',
  startOver: '重新开始',
  undo: '撤销重新开始',
  badSeed: (seed) => `“${seed}”不是种子。种子是最多九位的整数。`,
  takeBack: '撤回我的上一步',
  rewind: '回到收到告警时',
  tryAgain: '再试一次',
  tooLate: { title: ['时钟已停止'], details: [[`演练在收到告警 ${span(LONGEST_INCIDENT)}后结束。`]] },
  stuck: {
    title: ['模型没有响应了'],
    details: [['没有做任何改动。可能是你部署的代码陷入了死循环，也可能是这台设备太忙。']],
  },

  caseFile: '你的排查',
  system: (system) => say`${strong('已知情况：')}${system}`,
  found: (clue) => say`${strong('发现：')}${clue}`,
  closed: { name: '已结案', task: '原因已查明，修复也扛住了。复盘见下方。' },
  suspectHints: [
    '逐个考虑这些疑似原因。每一个会让你看到的数字变成什么样？',
    '现在每个疑似原因都写明了它的表现。排除与你的笔记对不上的那些。',
  ],
  verifyHints: ['验证失败没有任何代价：时钟会回到现在，你还会知道哪里出了问题。'],
  runbook: '排障手册',
  cause: '指出原因',
  nameIt: '就是这个原因',
  diagnoses: {
    unproven: '尚未证实。去找它应有的表现，再查清背后的原因。',
    refuted: '证据与它相矛盾。',
    confirmed: '证据已证实。',
  },
  verify: '验证修复',
  verifying: '正在再次触发故障……',
  holds: '修复有效',
  holdsWhy: (took) => `故障再次出现，系统扛住了。验证用了 ${span(took)}，时钟也往前走了这么久。`,
  nameToClose: '指出原因并找到证据，才能结案。如果修复已经抹掉了证据，就指出原因，然后直接看复盘。',
  rehearsal: '刚才只是试验，时钟已回到你离开时的位置。',
  ranAway: { title: '系统失控了', why: '验证超出了运行的上限 {limit}。是不是有东西在不停地循环或重试？' },
  notes: '笔记',
  paged: '你收到了告警',
  named: (label) => say`你指出了原因：${label}`,
  tested: (failure, took) =>
    failure ? say`修复没有通过验证：${failure}` : say`修复通过了验证，时钟因此往前走了 ${span(took)}`,
  patched: (message) => say`部署了“${message}”`,

  services: '服务',
  up: (up, all, restarts) => `${up}/${all} 在线${restarts > 0 ? `，重启 ${number(restarts)} 次` : ''}`,
  replicasOf: (service) => `${service} 的副本数`,
  scale: '扩缩容',
  restart: '重启',
  of: (verb, service) => `${verb} ${service}`,
  moveMessages: '转移消息',
  from: '从',
  to: '到',
  howMany: '数量',
  all: '全部',
  move: '转移',

  evidence: '证据',
  service: '服务',
  node: '节点',
  filter: '过滤',
  lines: (shown, omitted) => `${number(shown)} 行${omitted > 0 ? `，更早的 ${number(omitted)} 行没有保留` : ''}`,
  graphKey: '红色标记是你收到告警的时刻，其余是部署和你自己的操作。',
  threadKey: '每个 await 都会列出，所以一次处理经过几层函数，就会出现几次。',
  takeDump: '再转储一次',
  takenAt: (t) => `转储于 ${timeOfDay(t)}`,
  replicaState: (upFor, holding) =>
    upFor === undefined ? '已下线' : `已运行 ${span(upFor)}，持有 ${number(holding)} 条未 ack 的消息`,
  idle: '空闲：没有处理函数在运行。',
  noReplicas: '这个服务没有副本。',
  waitingAt: (count) => `${number(count)} 个在等待`,
  blocked: '事件循环被阻塞',
  waitedFor: (ms) => `已等 ${span(ms)}`,
  moreWaits: (count) => `另有 ${number(count)} 个更新的`,
  packetKey: '两份抓包对齐显示：箭头左边是客户端的，右边是 Broker 的。',
  passage(segment) {
    const [client, arrow, broker] = passageOf(segment);
    return `${PASSAGES[client]} ${arrow} ${PASSAGES[broker]}`;
  },
  bytes: (count) => `${number(count)} B`,

  version: (version) => `v${version}`,
  releasedAt: (at, opened, byLearner) =>
    byLearner || at > opened ? `${timeOfDay(at)}${byLearner ? '，由你部署' : ''}` : `告警前 ${span(opened - at)}`,
  running: '运行中',
  firstRelease: '保留下来的最早版本',
  edited: '手动修改',
  rolledBack: (version) => `已回滚到 v${version}`,
  rollBack: (version) => `回滚到 v${version}`,
  noChange: '没有差异。',
  patchesIntro: '团队提出的变更，并非个个都是好主意。',
  alertPatches: '告警规则的改动',
  noPatches: '还没有人提出补丁。',
  deployedIn: (version) => `已在 v${version} 部署`,
  patchDoesNotFit: '它不适用于正在运行的版本。请先在“部署记录”里回滚。',
  deploy: '部署',
  discard: '放弃修改',
  undoDiscard: '撤销放弃',
  draft(running, base) {
    if (base === undefined) return `这是正在运行的 v${running}。`;
    return base === running ? '你的修改还没有部署。' : `你的修改基于 v${base}，部署后会替换 v${running}。`;
  },
  badEnv: '◀ 未部署：请写成 NAME=value',
  open: (place) => say`打开“${place}”`,

  stage: '舞台',
  covered: '舞台被遮住了，因为值班的人看不到消息怎么流动。',
  uncover: '揭开舞台',
  catchUp: '把舞台更新到现在',
  giveUp: '直接看复盘',
  replay: '事故回放',
};

export const sightName: typeof en.sightName = (sight) => {
  switch (sight.at) {
    case 'terminal':
      return [code(sight.line)];
    case 'dashboard':
      return [`${PANES.dashboard}：${dashboard.pages[sight.page]}${sight.detail ? '，再点列表中的名字' : ''}`];
    case 'broker-log':
      return [`${sight.node} 的 ${PANES[sight.at]}`];
    default:
      return ['service' in sight ? `${sight.service} 的${PANES[sight.at]}` : PANES[sight.at]];
  }
};

export const refusalText: typeof en.refusalText = (refusal) => {
  switch (refusal.kind) {
    case 'syntax':
    case 'too-long': {
      const { title, details } = errorReport(new CompileError(refusal));
      return say`未部署。${title}：${details.flat()}`;
    }
    case 'rules':
      return say`未部署。Prometheus 报错：${code(refusal.text)}`;
    case 'replicas':
      return say`一个服务可以有 0 到 ${refusal.most} 个副本。`;
    case 'unknown':
      return say`什么也没做：${code(refusal.name)} 不存在。`;
    case 'does-not-apply':
      return say`未部署。${drill.patchDoesNotFit}`;
    case 'same-queue':
      return say`没有转移任何消息：请选择两个不同的队列。`;
    case 'bad-count':
      return say`没有转移任何消息：请填写不小于 1 的整数，留空则全部转移。`;
  }
};
