import type * as en from '../debrief.ts';
import { number } from '../numbers.ts';
import { say } from '../sentence.ts';
import { timeOfDay } from './dashboard.ts';
import { span } from './drill.ts';

export const debrief: typeof en.debrief = {
  title: (drill) => `复盘：${drill}`,
  outcome(diagnosis, right, verified) {
    const named = diagnosis === 'confirmed' ? '凭证据找到了原因' : '说对了原因，但没有找到证据';
    const missed = diagnosis === 'none' ? '没有指出原因' : '指出的原因不对';
    return `你${right ? named : missed}；${verified ? '故障再次出现时，你的修复扛住了' : '还没有修复通过验证'}。`;
  },
  recovered: '告警解除用时',
  recoveredKey:
    '告警解除用时不是成绩。它从你收到告警算起，到当初那条规则不再触发为止，可能比修复晚好多分钟：积压需要时间消化，规则也可能统计过去一段时间的数据。',
  notRecovered: '尚未解除',
  lost: (units) => `丢失的${units}`,
  doubled: (units) => `重复处理的${units}`,
  parked: (units) => `搁置的${units}`,
  waiting: (units) => `仍在等待的${units}`,
  missing: (units) => `下落不明的${units}`,
  done: (units) => `处理完的${units}`,
  share: (some, all) => `${number(some)} / ${number(all)}`,
  wrongSuspects: '猜错的原因',
  failedFixes: '没通过的修复',
  follow: '跟踪一条消息',
  examples: {
    lost: (subject) => `${subject}（丢失）`,
    missing: (subject) => `${subject}（下落不明）`,
    doubled: (subject) => `${subject}（重复处理）`,
    parked: (subject) => `${subject}（已搁置）`,
    waiting: (subject) => `${subject}（仍在等待）`,
    slowest: (subject) => `${subject}（最慢）`,
  },
  skipped: (count) => `……中间至少还有 ${number(count)} 步……`,
  story: '发生了什么',
  remedy: '怎样修复',
  path: '找到原因的最短路径',
  clue: (place, found) => say`${place}：${found}`,
  unseen: '你没有看到这条线索。',
  seen(ms, elsewhere, buried) {
    const opened = ms < 1000 ? '你马上就打开了' : `你在 ${span(ms)}后打开了`;
    if (buried) return say`${opened}${elsewhere ? say`“${elsewhere}”` : '它'}，这条线索就在其中。`;
    const when = ms < 1000 ? '你马上就看到了' : `你在 ${span(ms)}后看到了`;
    return elsewhere ? say`${when}（${elsewhere}）。` : say`${when}。`;
  },
  looked: (place, typed) => (typed ? say`你执行了 ${place}` : say`你打开了“${place}”`),
  looks: '你看了什么',
  timeline: '你做了什么',
  alert: (fires) => (fires ? '本可以发现它的告警' : '更好的告警'),
  firesAt(t, opened) {
    if (t === undefined) return '换成这条规则，你就不会收到这次告警：';
    const gap =
      t === opened ? '正是你收到告警的时候' : `比你收到告警${t < opened ? '早' : '晚'} ${span(Math.abs(opened - t))}`;
    return `在这次运行中，这条规则在 ${timeOfDay(t)} 触发，${gap}：`;
  },
  lessons: '接下来学什么',
  again: '这起事故的链接',
  export: '导出为 Markdown',
};
